# Man pages and shell completions, written from the table of commands so that they cannot fall behind it.
add_executable(write_manuals main.cpp completions.cpp man_pages.cpp)
set_target_properties(write_manuals PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(write_manuals PRIVATE -O0)
target_compile_definitions(write_manuals PRIVATE GATEWALK_VERSION="${PROJECT_VERSION}")
target_link_libraries(write_manuals PRIVATE gatewalk_cli)

set(share "${PROJECT_BINARY_DIR}/share")
add_custom_command(
    OUTPUT "${share}/man/man1/gatewalk.1"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${share}/man"
    COMMAND write_manuals "${share}"
    DEPENDS write_manuals
    COMMENT "Writing man pages and completions"
    VERBATIM)
add_custom_target(manuals ALL DEPENDS "${share}/man/man1/gatewalk.1")
