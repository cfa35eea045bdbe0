gatewalk_layer(tools USES interpreter jail rpc)
target_compile_definitions(gatewalk_tools PRIVATE GATEWALK_VERSION="${PROJECT_VERSION}")

set(server "${PROJECT_SOURCE_DIR}/resources/plugins/entry_points.py")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${server}")
file(READ "${server}" text)
file(CONFIGURE OUTPUT entry_points.inc CONTENT "R\"python(@text@)python\"\n" @ONLY)
target_include_directories(gatewalk_tools PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
