gatewalk_layer(modules USES runtime PRIVATE Gmp Pcre2)

set(folder "${PROJECT_SOURCE_DIR}/resources/modules")
set(script "${PROJECT_SOURCE_DIR}/packaging/cmake/EmbedModules.cmake")
file(GLOB_RECURSE python_sources CONFIGURE_DEPENDS "${folder}/*.py")
add_custom_command(
    OUTPUT sources.cpp
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" -DOUTPUT=sources.cpp -P "${script}"
    DEPENDS ${python_sources} "${script}"
    COMMENT "Embedding the modules that are written in Python"
    VERBATIM)
target_sources(gatewalk_modules PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/sources.cpp")
