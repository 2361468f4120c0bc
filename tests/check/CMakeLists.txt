warpglass_test(check SOURCES comparison_test.cpp exact_inputs_test.cpp verdict_test.cpp)
