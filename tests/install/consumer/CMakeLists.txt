cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

# The oldest standard that the header promises.
set(CMAKE_CXX_STANDARD 14)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

find_package(diag REQUIRED)
find_package(Threads REQUIRED)
add_executable(consumer main.cc)
target_link_libraries(consumer PRIVATE diag::libdiag Threads::Threads)
