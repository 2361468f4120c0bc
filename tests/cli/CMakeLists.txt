warpglass_test(cli LIBRARIES warpglass_grading PkgConfig::LibArchive SOURCES
  cli_test.cpp estimate_test.cpp exercise_test.cpp grade_test.cpp keeping_test.cpp)
add_dependencies(cli_tests warpglass-cli)

warpglass_benchmark(marking SOURCES marking_benchmark.cpp LIBRARIES warpglass_exercises GTest::gtest)
add_dependencies(marking_benchmark warpglass-cli)
warpglass_benchmark(scaling SOURCES scaling_benchmark.cpp)
add_dependencies(scaling_benchmark warpglass-cli)
