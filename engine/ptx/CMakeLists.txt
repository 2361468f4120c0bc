target_sources(warpglass_engine PRIVATE
  compiled_file.cpp
  lexer.cpp
  outline.cpp
  parser.cpp)
