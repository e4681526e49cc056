cmake_minimum_required(VERSION 3.25)
project(lc3pipe VERSION 0.1.0 DESCRIPTION "A cycle-level simulator of a pipelined LC-3"
        LANGUAGES CXX)

option(LC3_TESTS "Build the tests and benchmarks" OFF)
option(LC3_WERROR "Treat warnings as errors" OFF)
option(LC3_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/dependencies.cmake)
include(cmake/toolchain.cmake)
include(cmake/targets.cmake)

add_subdirectory(model)
add_subdirectory(testbench)
add_subdirectory(tools)
include(cmake/install.cmake)
if(LC3_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
