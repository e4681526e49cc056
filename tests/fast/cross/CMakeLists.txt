# A project of its own, for tools/test-aarch64.sh: only the parts of lc3pipe that need no library but
# asmjit.
cmake_minimum_required(VERSION 3.25)
project(lc3_cross LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)

foreach(folder support isa image assembler loader devices functional timing fast fast/host)
  list(APPEND patterns ${root}/model/${folder}/*.cpp)
endforeach()
file(GLOB sources CONFIGURE_DEPENDS ${patterns} ${root}/testbench/generator/*.cpp)
add_executable(lc3-cross-check main.cpp ${sources} ${root}/tests/harness/random_case.cpp
               ${root}/tests/harness/random_program.cpp)
target_include_directories(lc3-cross-check PRIVATE ${root})
target_compile_definitions(lc3-cross-check PRIVATE LC3_ASMJIT ASMJIT_STATIC FMT_HEADER_ONLY)
target_link_libraries(lc3-cross-check PRIVATE ${ASMJIT_LIBRARY} -static)
