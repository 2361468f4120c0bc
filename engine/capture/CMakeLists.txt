target_sources(warpglass_engine PRIVATE
  captured_launch.cpp
  code.cpp
  declarations.cpp
  replay.cpp
  snapshot.cpp)
