lc3_library(support)
lc3_library(isa)
