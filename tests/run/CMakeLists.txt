warpglass_test(run SOURCES run_test.cpp search_test.cpp)
