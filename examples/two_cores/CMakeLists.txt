cmake_minimum_required(VERSION 3.22)
project(two_cores LANGUAGES CXX)

find_package(lc3pipe REQUIRED COMPONENTS systemc)
add_executable(two_cores main.cpp)
target_link_libraries(two_cores PRIVATE lc3pipe::systemc)
