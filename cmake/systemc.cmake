# Makes the target lc3pipe::kernel: SystemC, from its CMake package or else from pkg-config.
find_package(SystemCLanguage CONFIG QUIET)
add_library(lc3pipe::kernel INTERFACE IMPORTED)
if(SystemCLanguage_FOUND)
  target_link_libraries(lc3pipe::kernel INTERFACE SystemC::systemc)
  get_target_property(lc3_systemc_library SystemC::systemc LOCATION)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(SYSTEMC REQUIRED IMPORTED_TARGET systemc)
  target_link_libraries(lc3pipe::kernel INTERFACE PkgConfig::SYSTEMC)
  list(GET SYSTEMC_LINK_LIBRARIES 0 lc3_systemc_library)
endif()

# SystemC links only with code that claims, in SC_CPLUSPLUS, the C++ standard that the library was
# built with. That is part of a symbol's name, such as sc_api_version_2_3_4_cxx201703L.
file(STRINGS ${lc3_systemc_library} lc3_symbol LIMIT_COUNT 1 REGEX "sc_api_version_.*_cxx[0-9]+L")
if(NOT lc3_symbol MATCHES "_cxx([0-9]+L)")
  message(FATAL_ERROR "${lc3_systemc_library} names no C++ standard: SystemC 2.3.2 or later is needed")
endif()
target_compile_definitions(lc3pipe::kernel INTERFACE SC_CPLUSPLUS=${CMAKE_MATCH_1})
