gatewalk_qt_test(jail SOURCES process_test.cpp LINK gatewalk_jail gatewalk_rpc)
