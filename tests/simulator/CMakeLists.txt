warpglass_test(simulator SOURCES
  built_in_test.cpp counters_test.cpp executor_test.cpp findings_test.cpp inspected_test.cpp lockstep_test.cpp
  parser_test.cpp programs_test.cpp remedies_test.cpp search_test.cpp texture_test.cpp)
warpglass_benchmark(simulator SOURCES simulator_benchmark.cpp loops_benchmark.cpp)
set_property(SOURCE simulator_benchmark.cpp loops_benchmark.cpp PROPERTY COMPILE_OPTIONS -O2)
warpglass_fuzzer(ptx)
