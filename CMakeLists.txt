cmake_minimum_required(VERSION 3.25)
project(Gatewalk VERSION 0.1.0 LANGUAGES C CXX)

option(GATEWALK_GUI "Build the desktop app" ON)
option(GATEWALK_TESTS "Build the tests" ON)
option(GATEWALK_MERGE "Compile most libraries as one file each, which is quicker for a first build" ON)
option(GATEWALK_ASSERTIONS "Check the invariants, which costs a little time" OFF)
set(GATEWALK_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")
set(GATEWALK_ICU_DATA "" CACHE FILEPATH "An archive of ICU's data. With it ICU is linked in, and not loaded")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/packaging/cmake")
include(CompilerSettings)
include(Dependencies)
include(PrecompiledHeaders)
include(Layers)
include(StaticRuntime)

add_subdirectory(engine)
add_subdirectory(lsp)
add_subdirectory(packaging/manuals)

if(GATEWALK_GUI)
    add_subdirectory(gui)
endif()

if(GATEWALK_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(Install)
include(DebianPackages)
