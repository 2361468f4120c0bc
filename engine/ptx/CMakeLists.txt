target_sources(warpglass_engine PRIVATE
  lexer.cpp
  parser.cpp)
