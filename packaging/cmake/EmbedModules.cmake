# cmake -DFOLDER=resources/modules -DOUTPUT=sources.cpp -P EmbedModules.cmake
#
# Writes the definition of `sources()` from engine/modules/sources.h.
file(GLOB_RECURSE files RELATIVE "${FOLDER}" "${FOLDER}/*.py")
set(entries "")
foreach(file IN LISTS files)
    string(REGEX REPLACE "\\.py$" "" name "${file}")
    string(REPLACE "/" "." name "${name}")
    file(READ "${FOLDER}/${file}" text)
    if(NOT text MATCHES "\n__all__ = \\[")
        message(FATAL_ERROR "${FOLDER}/${file} has no __all__")
    endif()
    string(APPEND entries "    {\"modules.${name}\", R\"python(${text})python\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"modules/sources.h\"

constexpr gatewalk::modules::Source kSources[] = {
${entries}};

std::span<const gatewalk::modules::Source> gatewalk::modules::sources() {
    return kSources;
}
")
