target_sources(warpglass_engine PRIVATE
  comparison.cpp
  computation.cpp
  error_map.cpp
  exact_inputs.cpp
  fills.cpp
  reference.cpp
  tolerance.cpp)
warpglass_always_optimise(comparison.cpp computation.cpp error_map.cpp exact_inputs.cpp fills.cpp reference.cpp)
