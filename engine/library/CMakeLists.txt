target_sources(warpglass_engine PRIVATE
  call_descriptions.cpp
  convolution.cpp
  cpu_steps.cpp
  cublas_arguments.cpp
  cublas_general.cpp
  cublas_helpers.cpp
  cublas_structured.cpp
  cublas_vectors.cpp
  cudnn_descriptors.cpp
  cudnn_operations.cpp
  curand.cpp
  cusparse.cpp
  libraries.cpp
  matrix.cpp
  offer_descriptions.cpp
  patterns.cpp)
warpglass_always_optimise(convolution.cpp matrix.cpp)
