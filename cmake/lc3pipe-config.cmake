include(${CMAKE_CURRENT_LIST_DIR}/lc3pipe-targets.cmake)
