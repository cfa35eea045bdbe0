# In order: a layer may use only those before it.
foreach(layer IN ITEMS base syntax policy runtime modules vm smolagents interpreter debug analysis transcript rpc cli)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt")
        add_subdirectory(${layer})
    endif()
endforeach()
