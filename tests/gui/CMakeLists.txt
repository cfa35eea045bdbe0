if(GATEWALK_GUI)
    gatewalk_qt_test(gui SOURCES window_test.cpp LINK gatewalk_gui_views)
    add_dependencies(gui_test gatewalk)
endif()
