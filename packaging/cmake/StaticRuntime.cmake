# gatewalk_link_runtime_statically(PROGRAM)
#
# Loading the shared C++ library takes a fifth of the time of a short run. A shared fmt would load it all the same, and
# Debian has no other, so the program gets fmt's functions from its headers. That is done for the versions that were tried.
function(gatewalk_link_runtime_statically program)
    get_target_property(fmt_type fmt::fmt TYPE)
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR GATEWALK_SANITIZE OR NOT fmt_type STREQUAL "SHARED_LIBRARY"
        OR NOT fmt_VERSION MATCHES "^(9|10)\\.")
        return()
    endif()
    # Some systems have the archive in a package of its own. GCC prints the bare name if it is missing.
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.a OUTPUT_VARIABLE archive)
    if(IS_ABSOLUTE "${archive}")
        target_sources(${program} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fmt_functions.cpp")
        target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed,--exclude-libs,ALL)
    endif()
endfunction()
