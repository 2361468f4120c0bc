warpglass_test(cli SOURCES cli_test.cpp estimate_test.cpp grade_test.cpp keeping_test.cpp LIBRARIES warpglass_grading)
add_dependencies(cli_tests warpglass-cli)

warpglass_benchmark(scaling SOURCES scaling_benchmark.cpp)
add_dependencies(scaling_benchmark warpglass-cli)
