warpglass_test(programs SOURCES bad_programs_test.cpp building_test.cpp confinement_test.cpp exec_test.cpp gpu_test.cpp
  nvcc_command_test.cpp shadow_toolkit_test.cpp)
add_dependencies(programs_tests warpglass-cli)

warpglass_benchmark(programs SOURCES programs_benchmark.cpp)
