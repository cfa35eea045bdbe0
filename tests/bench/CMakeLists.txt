add_executable(bench_probe probe.cpp)
set_target_properties(bench_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(bench_probe PRIVATE gatewalk_debug)
