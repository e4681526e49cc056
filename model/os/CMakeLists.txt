add_executable(lc3_bootstrap bootstrap.cpp)
target_link_libraries(lc3_bootstrap PRIVATE lc3_assembler fmt::fmt)
set_target_properties(lc3_bootstrap PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
lc3_warnings(lc3_bootstrap)
if(EMSCRIPTEN)
  target_link_options(lc3_bootstrap PRIVATE -sNODERAWFS)  # Node runs it.
  set_target_properties(lc3_bootstrap PROPERTIES SUFFIX .cjs)
endif()

add_library(lc3_os STATIC system.cpp)
target_link_libraries(lc3_os PUBLIC lc3_loader PRIVATE fmt::fmt)
lc3_warnings(lc3_os)

foreach(name second_edition third_edition)
  set(source programs/os/${name}.asm)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  add_custom_command(OUTPUT ${output} COMMAND lc3_bootstrap ${source} ${name}_system ${output}
                     DEPENDS lc3_bootstrap ${PROJECT_SOURCE_DIR}/${source}
                     WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Assembling ${source}" VERBATIM)
  target_sources(lc3_os PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endforeach()
