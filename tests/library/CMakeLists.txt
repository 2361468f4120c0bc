warpglass_test(library SOURCES no_gpu_test.cpp programs_test.cpp)
