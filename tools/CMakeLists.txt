lc3_library(terminal PRIVATE lc3_support)
