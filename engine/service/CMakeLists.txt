target_sources(warpglass_engine PRIVATE
  local_engine.cpp
  mapping_service.cpp
  study.cpp)
