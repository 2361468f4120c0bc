warpglass_test(fetch SOURCES fetch_test.cpp fitness_test.cpp)
add_dependencies(fetch_tests warpglass-cli)
