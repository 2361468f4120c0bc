target_sources(warpglass_engine PRIVATE
  library_calls.cpp
  memory.cpp
  program.cpp
  writer.cpp)
