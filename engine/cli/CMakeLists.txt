gatewalk_layer(cli USES findings backends agent)
target_compile_definitions(gatewalk_cli PRIVATE GATEWALK_VERSION="${PROJECT_VERSION}")

add_executable(gatewalk main.cpp)
target_compile_definitions(gatewalk PRIVATE GATEWALK_VERSION="${PROJECT_VERSION}")
target_link_libraries(gatewalk PRIVATE gatewalk_cli CLI11::CLI11)
gatewalk_link_runtime_statically(gatewalk)
