target_sources(warpglass_engine PRIVATE
  measures.cpp
  suggestions.cpp
  sweep.cpp)
