gatewalk_pytest(host)
gatewalk_qt_test(host_journal SOURCES journal_test.cpp LINK gatewalk_debug)
target_compile_definitions(host_journal_test PRIVATE TEST_PYTHON="${GATEWALK_TEST_PYTHON}")
