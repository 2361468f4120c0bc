target_sources(warpglass_engine PRIVATE
  library_calls.cpp
  memory.cpp
  pattern_calls.cpp
  program.cpp
  searches.cpp
  writer.cpp)
