find_package(PkgConfig REQUIRED)
pkg_check_modules(SYSTEMC REQUIRED IMPORTED_TARGET systemc)

# SystemC links only with code that claims, in SC_CPLUSPLUS, the C++ standard that the library was
# built with. That is part of a symbol's name, such as sc_api_version_2_3_4_cxx201703L.
list(GET SYSTEMC_LINK_LIBRARIES 0 systemc_library)
file(STRINGS ${systemc_library} systemc_symbol LIMIT_COUNT 1 REGEX "sc_api_version_.*_cxx[0-9]+L")
if(NOT systemc_symbol MATCHES "_cxx([0-9]+L)")
  message(FATAL_ERROR "${systemc_library} names no C++ standard: SystemC 2.3.2 or later is needed")
endif()
target_compile_definitions(PkgConfig::SYSTEMC INTERFACE SC_CPLUSPLUS=${CMAKE_MATCH_1})
