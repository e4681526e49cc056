function(lc3_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                         $<$<BOOL:${LC3_WERROR}>:-Werror>)
endfunction()

# lc3_library(FOLDER [USES ...] [PRIVATE ...]) makes the sources of FOLDER the target lc3_FOLDER.
# USES names what its headers may include, PRIVATE what only its sources may.
function(lc3_library folder)
  cmake_parse_arguments(arg "" "" "USES;PRIVATE" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  add_library(lc3_${folder} STATIC ${sources})
  target_include_directories(lc3_${folder} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(lc3_${folder} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE} fmt::fmt)
  lc3_warnings(lc3_${folder})
endfunction()
