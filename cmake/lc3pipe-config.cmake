include(${CMAKE_CURRENT_LIST_DIR}/lc3pipe-targets.cmake)

# The golden model needs no SystemC, so only asking for that component makes its absence an error.
include(${CMAKE_CURRENT_LIST_DIR}/systemc.cmake)
if(TARGET lc3pipe::kernel)
  include(${CMAKE_CURRENT_LIST_DIR}/lc3pipe-systemc.cmake)
elseif(lc3pipe_FIND_REQUIRED_systemc)
  set(lc3pipe_FOUND FALSE)
  set(lc3pipe_NOT_FOUND_MESSAGE "lc3pipe::systemc needs SystemC, such as Debian's libsystemc-dev")
endif()
