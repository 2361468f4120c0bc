target_sources(warpglass_engine PRIVATE
  arguments.cpp
  build.cpp
  data.cpp
  guesses.cpp
  notes.cpp
  reach.cpp
  signature.cpp
  specs.cpp
  user_kernel.cpp)
