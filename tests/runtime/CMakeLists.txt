warpglass_test(runtime SOURCES mistakes_test.cpp parts_test.cpp reuse_test.cpp sound_test.cpp times_test.cpp)
warpglass_benchmark(launches SOURCES launches_benchmark.cpp)
warpglass_fuzzer(wire)
target_compile_definitions(wire_fuzzer PRIVATE WARPGLASS_STAND_IN="$<TARGET_FILE:warpglass_stand_in>")
