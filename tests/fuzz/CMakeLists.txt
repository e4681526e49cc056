set(fuzzed lc3_disassembler lc3_loader lc3_support)

if(NOT LC3_FUZZ)
  # Compiled but not linked, so that every build keeps the targets up to date.
  add_library(lc3_fuzz_targets OBJECT targets.cpp)
  target_compile_definitions(lc3_fuzz_targets PRIVATE LC3_FUZZ_TARGET=assembler)
  target_link_libraries(lc3_fuzz_targets PRIVATE ${fuzzed})
  lc3_warnings(lc3_fuzz_targets)
  return()
endif()

add_custom_target(fuzzers)
foreach(name assembler classic lc3tools gatech words readmemh symbols)
  add_executable(fuzz_${name} targets.cpp)
  target_compile_definitions(fuzz_${name} PRIVATE LC3_FUZZ_TARGET=${name})
  target_link_libraries(fuzz_${name} PRIVATE ${fuzzed})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
