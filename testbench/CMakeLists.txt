lc3_library(lockstep USES lc3_functional lc3_pipeline)
add_subdirectory(verilated)
lc3_library(session USES lc3_verilated lc3_config lc3_loader lc3_lockstep lc3_fast
            PRIVATE lc3_os lc3_multicycle lc3_pipeline)
lc3_library(workers PRIVATE lc3_support)
lc3_library(generator USES lc3_config lc3_support)
lc3_library(coverage USES lc3_session)
lc3_library(shrinker PRIVATE lc3_support)
lc3_library(campaign USES lc3_coverage lc3_generator lc3_workers PRIVATE lc3_assembler lc3_shrinker)
lc3_library(foreign USES lc3_image lc3_support
            PRIVATE lc3_config Boost::headers tomlplusplus::tomlplusplus Threads::Threads)
include(foreign/shipped.cmake)
lc3_library(exam USES lc3_foreign
            PRIVATE lc3_assembler lc3_functional lc3_os lc3_shrinker Threads::Threads)

find_program(LC3_YOSYS yosys)
if(LC3_TESTS AND LC3_YOSYS AND verilator_FOUND AND NOT LC3_SANITIZE)
  add_subdirectory(mutants)
endif()
add_custom_target(synthesis USES_TERMINAL
                  COMMAND ${PROJECT_SOURCE_DIR}/rtl/ice40/synthesize.sh ${PROJECT_BINARY_DIR}/ice40)
