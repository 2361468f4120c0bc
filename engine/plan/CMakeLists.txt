target_sources(warpglass_engine PRIVATE
  inputs.cpp
  plan.cpp)
warpglass_always_optimise(inputs.cpp)
