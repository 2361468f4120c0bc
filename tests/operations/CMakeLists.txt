warpglass_test(operations SOURCES catalog_test.cpp host_program_test.cpp patterns_test.cpp planner_test.cpp values_test.cpp)
