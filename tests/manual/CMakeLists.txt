gatewalk_pytest(manual)

# The tests build it against an installed copy. Here it is compiled for the warnings and for clang-tidy.
add_library(embedding_example OBJECT "${PROJECT_SOURCE_DIR}/packaging/embedding/main.cpp")
target_link_libraries(embedding_example PRIVATE gatewalk_interpreter)
