file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(lc3_fast STATIC ${sources} host/host.cpp)
target_link_libraries(lc3_fast PUBLIC lc3_functional lc3_timing PRIVATE fmt::fmt)
lc3_warnings(lc3_fast)
lc3_hot(lc3_fast)

# Both emitters are built on every host, so that neither goes stale.
if(asmjit_FOUND)
  target_sources(lc3_fast PRIVATE host/x86_emitter.cpp host/arm_emitter.cpp)
  target_link_libraries(lc3_fast PRIVATE asmjit::asmjit)
  target_compile_definitions(lc3_fast PRIVATE LC3_ASMJIT)
endif()
