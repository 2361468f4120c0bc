warpglass_test(compiler SOURCES
  back_ends_test.cpp compiler_test.cpp debug_info_test.cpp from_launch_test.cpp guesses_test.cpp outline_test.cpp user_kernel_test.cpp)
add_dependencies(compiler_tests warpglass-cli)
warpglass_benchmark(editing SOURCES editing_benchmark.cpp)
