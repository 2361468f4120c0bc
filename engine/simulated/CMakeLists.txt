target_sources(warpglass_engine PRIVATE
  debug_declarations.cpp
  replay.cpp
  simulator_session.cpp)
