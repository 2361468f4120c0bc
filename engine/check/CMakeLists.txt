target_sources(warpglass_engine PRIVATE
  comparison.cpp
  error_map.cpp
  reference.cpp
  tolerance.cpp)
warpglass_always_optimise(comparison.cpp error_map.cpp reference.cpp)
