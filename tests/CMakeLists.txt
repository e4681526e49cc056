find_package(GTest REQUIRED)
include(GoogleTest)

# lc3_tests(FOLDER LIBRARY...) makes the sources of FOLDER the test program FOLDER_tests.
function(lc3_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} fmt::fmt GTest::gmock_main)
  target_compile_options(${folder}_tests PRIVATE -O0)
  set_target_properties(${folder}_tests PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  lc3_warnings(${folder}_tests)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
configure_file(support/paths.cpp.in paths.cpp @ONLY)
add_library(lc3_test_support STATIC ${support_sources} ${CMAKE_CURRENT_BINARY_DIR}/paths.cpp)
target_link_libraries(lc3_test_support PUBLIC lc3_support PRIVATE fmt::fmt)
lc3_warnings(lc3_test_support)

if(TARGET lc3)
  lc3_tests(cli lc3_test_support)
  add_dependencies(cli_tests lc3)
  add_subdirectory(install)
endif()
lc3_tests(assembler lc3_assembler)
lc3_tests(image lc3_image)
lc3_tests(loader lc3_loader lc3_test_support)
lc3_tests(api lc3_api lc3_test_support)

lc3_library(harness USES lc3_session GTest::gtest PRIVATE lc3_assembler)
add_library(lc3_test_harness ALIAS lc3_harness)
target_compile_options(lc3_harness PRIVATE -O0)
