target_sources(warpglass_engine PRIVATE
  local_engine.cpp
  mapping_service.cpp
  program_launches.cpp
  study.cpp)
