warpglass_test(io SOURCES codec_test.cpp csv_test.cpp experiment_test.cpp notebook_test.cpp npy_test.cpp
  outputs_test.cpp saved_formats_test.cpp
  LIBRARIES warpglass_options)
warpglass_benchmark(notebook SOURCES notebook_benchmark.cpp LIBRARIES GTest::gmock)
warpglass_fuzzer(npy)
