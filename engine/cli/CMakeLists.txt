gatewalk_layer(cli USES analysis transcript backends agent)
set_property(SOURCE serve/own_protocol.cpp serve/mcp_protocol.cpp
    PROPERTY COMPILE_DEFINITIONS GATEWALK_VERSION="${PROJECT_VERSION}")

add_executable(gatewalk main.cpp)
target_compile_definitions(gatewalk PRIVATE GATEWALK_VERSION="${PROJECT_VERSION}")
target_link_libraries(gatewalk PRIVATE gatewalk_cli CLI11::CLI11)
