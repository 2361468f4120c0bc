warpglass_test(gpu SOURCES description_test.cpp library_test.cpp recovery_test.cpp search_test.cpp session_test.cpp survey_test.cpp)
add_dependencies(gpu_tests warpglass-cli)

if(TARGET warpglass_cudnn)
  warpglass_benchmark(gpu SOURCES endurance_benchmark.cpp timing_benchmark.cpp LIBRARIES ${CUDNN_LIBRARY})
  target_include_directories(gpu_benchmark SYSTEM PRIVATE ${CUDNN_INCLUDE_DIR})
endif()
