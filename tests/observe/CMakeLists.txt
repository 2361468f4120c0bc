warpglass_test(observe SOURCES captured_test.cpp launch_map_test.cpp occupancy_test.cpp traces_test.cpp)
add_dependencies(observe_tests warpglass-cli)
