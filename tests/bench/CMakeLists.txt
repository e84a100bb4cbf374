# blurlan_bench(GROUP DEPENDENCY...) makes this folder the program bench-GROUP. Its test is a small run, which
# checks the results and ignores the times.
function(blurlan_bench group)
  file(GLOB sources CONFIGURE_DEPENDS "*.cc")
  add_executable(bench-${group} ${sources})
  target_link_libraries(bench-${group} PRIVATE bench_report ${ARGN})
  set_target_properties(bench-${group} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/tests/bin")
  add_test(NAME Bench.${group} COMMAND bench-${group} --small)
  set_tests_properties(Bench.${group} PROPERTIES TIMEOUT 600)
endfunction()

if(NOT WIN32)
  blurlan_library(bench_report test_support)
endif()
blurlan_add_subfolders()
