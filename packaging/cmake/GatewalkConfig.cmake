# find_package(Gatewalk) gives a target for each layer of the engine, such as Gatewalk::interpreter.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(nlohmann_json)
include("${CMAKE_CURRENT_LIST_DIR}/CLibraries.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/GatewalkTargets.cmake")
