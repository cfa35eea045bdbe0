set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Designated initialisers leave out fields on purpose.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers>")
# Python rounds after each float operation, so none may be fused.
add_compile_options(-ffp-contract=off)
# A value is written as two words. Copying it as one vector just afterwards stalls the processor for a dozen cycles.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_compile_options(
        -fno-tree-slp-vectorize -mno-stv -mtune-ctrl=^sse_unaligned_load_optimal,^sse_unaligned_store_optimal)
endif()

if(GATEWALK_ASSERTIONS OR GATEWALK_SANITIZE)
    add_compile_definitions(GATEWALK_ASSERTIONS)
endif()
if(GATEWALK_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
    add_compile_options(-fsanitize=${GATEWALK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${GATEWALK_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With a base folder, a second checkout reuses the objects of the first. The sloppiness admits precompiled headers.
    # The depend mode saves a first build from preprocessing each file twice.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros "${CCACHE}")
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold GATEWALK_MOLD)
if(GATEWALK_MOLD)
    add_link_options(-fuse-ld=mold)
endif()
