gatewalk_layer(syntax USES base)
# It uses the kinds of token unqualified, which would hide the nodes of the same names.
set_source_files_properties(parse/scanner.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
