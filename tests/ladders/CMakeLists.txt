warpglass_test(ladders SOURCES conv_f32_test.cpp rungs_test.cpp tuned_test.cpp)
warpglass_benchmark(ladders SOURCES ladders_benchmark.cpp ladders_entries.cpp ladders_report.cpp)
