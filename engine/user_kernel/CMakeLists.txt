target_sources(warpglass_engine PRIVATE
  arguments.cpp
  data.cpp
  guesses.cpp
  reach.cpp
  signature.cpp
  specs.cpp
  user_kernel.cpp)
