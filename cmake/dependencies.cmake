find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Boost REQUIRED COMPONENTS program_options)
include(${CMAKE_CURRENT_LIST_DIR}/systemc.cmake)
