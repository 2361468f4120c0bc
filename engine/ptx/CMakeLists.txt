target_sources(warpglass_engine PRIVATE
  lexer.cpp
  outline.cpp
  parser.cpp)
