target_sources(warpglass_engine PRIVATE
  blas.cpp
  catalog.cpp
  conv.cpp
  conv_hopper.cpp
  conv_ladder.cpp
  conv_reference.cpp
  geam.cpp
  gemm.cpp
  gemm_streams.cpp
  gemv.cpp
  ladders.cpp
  launches.cpp
  matmul.cpp
  matmul_ladder.cpp
  matrix_add.cpp
  parameters.cpp
  pitched.cpp
  planner.cpp
  planning.cpp
  reduce.cpp
  references.cpp
  streaming_ladders.cpp
  symbols.cpp
  tensors.cpp
  transpose.cpp
  vector_add.cpp)
warpglass_always_optimise(conv_reference.cpp references.cpp)
