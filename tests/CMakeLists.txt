find_package(Qt6 REQUIRED COMPONENTS Test)

# gatewalk_qt_test(NAME SOURCES file... LINK target...): one Qt Test program, run from the project's root.
function(gatewalk_qt_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LINK")
    add_executable(${name}_test ${test_SOURCES})
    set_target_properties(${name}_test PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    target_compile_options(${name}_test PRIVATE -O0)
    target_include_directories(${name}_test PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(${name}_test PRIVATE Qt6::Test ${test_LINK})
    add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
endfunction()

# gatewalk_pytest(NAME): the test_*.py files in the current folder, which drive the built programs from outside.
find_program(GATEWALK_TEST_PYTHON python3 HINTS "${PROJECT_SOURCE_DIR}/build/venv/bin" REQUIRED)
function(gatewalk_pytest name)
    add_test(NAME ${name}
        COMMAND "${GATEWALK_TEST_PYTHON}" -m pytest -q "${CMAKE_CURRENT_SOURCE_DIR}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "GATEWALK_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    get_filename_component(folder "${suite}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()
