target_sources(warpglass_engine PRIVATE
  call_descriptions.cpp)
