gatewalk_qt_test(debug SOURCES debugger_test.cpp LINK gatewalk_debug)
