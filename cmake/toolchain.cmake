# Settings for every target.

# Given the base folder, ccache sees relative paths, so all checkouts share what it holds. An
# absolute path in a compile definition would undo that: tests get theirs from paths.cpp.in.
find_program(LC3_CCACHE ccache)
if(LC3_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${LC3_CCACHE})
endif()

if(LC3_SANITIZE)
  set(lc3_sanitizers -fsanitize=address,undefined)
  add_compile_options(${lc3_sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${lc3_sanitizers})
endif()

if(LC3_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# The model also goes into a shared library. Nothing replaces its functions at load time, so they
# may be inlined as in a program.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
