warpglass_test(observe SOURCES launch_map_test.cpp occupancy_test.cpp traces_test.cpp)
add_dependencies(observe_tests warpglass-cli)
