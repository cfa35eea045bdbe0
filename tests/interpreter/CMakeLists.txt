gatewalk_pytest(run)
gatewalk_qt_test(interpreter SOURCES interpreter_test.cpp LINK gatewalk_interpreter)
