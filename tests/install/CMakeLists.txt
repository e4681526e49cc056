add_test(NAME Install.lc3_and_the_golden_model_work_outside_the_checkout
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
                 -G ${CMAKE_GENERATOR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                 -DCMAKE_CXX_FLAGS=${lc3_sanitizers})

# Never built: it gives editors and clang-tidy the outside project's flags.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
target_include_directories(consumer SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)

# A sanitized library cannot be loaded by the plain program that Verilator builds.
if(verilator_FOUND AND NOT LC3_SANITIZE)
  add_test(NAME Install.the_dpi_example_passes_the_core_and_catches_a_broken_one
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/dpi_test.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
                   ${CMAKE_INSTALL_LIBDIR})
endif()
