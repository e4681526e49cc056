find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Boost REQUIRED COMPONENTS program_options)
include(${CMAKE_CURRENT_LIST_DIR}/systemc.cmake)
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)

# Optional: -DCMAKE_DISABLE_FIND_PACKAGE_verilator=ON builds as if it were not installed, and
# likewise for asmjit.
find_package(verilator 5 QUIET)
find_package(asmjit QUIET)
file(GLOB lc3_rtl_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/*.sv)
