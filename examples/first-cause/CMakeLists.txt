cmake_minimum_required(VERSION 3.16)
project(first-cause CXX)

find_package(diag 0.1 REQUIRED)
add_executable(first-cause main.cc)
target_link_libraries(first-cause PRIVATE diag::libdiag)
