# Fails if a file under FOLDER includes a header from a layer that is not in VISIBLE.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE sources "${FOLDER}/*.cpp" "${FOLDER}/*.h")
foreach(source IN LISTS sources)
    file(STRINGS "${source}" includes REGEX "^#include \"[a-z]+/")
    foreach(include IN LISTS includes)
        string(REGEX REPLACE "^#include \"([a-z]+)/.*" "\\1" layer "${include}")
        if(NOT layer IN_LIST VISIBLE)
            message(FATAL_ERROR "${source}: ${include}: this layer does not use ${layer}")
        endif()
    endforeach()
endforeach()
