gatewalk_qt_test(guards SOURCES guards_test.cpp LINK gatewalk_guards)
