# A project of its own that uses an installed Gatewalk: see docs/embedding.md.
cmake_minimum_required(VERSION 3.25)
project(Shop LANGUAGES CXX)

find_package(Gatewalk 0.1 REQUIRED)

add_executable(shop main.cpp)
target_link_libraries(shop PRIVATE Gatewalk::interpreter)
