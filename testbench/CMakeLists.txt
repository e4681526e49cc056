lc3_library(lockstep USES lc3_functional lc3_pipeline)
add_subdirectory(verilated)
lc3_library(session USES lc3_verilated lc3_config lc3_loader lc3_lockstep PRIVATE lc3_os lc3_multicycle lc3_pipeline)
lc3_library(workers PRIVATE lc3_support)
