gatewalk_layer(backends USES jail rpc interpreter)

set(driver "${PROJECT_SOURCE_DIR}/resources/backends/driver.py")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${driver}")
file(READ "${driver}" text)
file(CONFIGURE OUTPUT driver.inc CONTENT "R\"python(@text@)python\"\n" @ONLY)
target_include_directories(gatewalk_backends PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
