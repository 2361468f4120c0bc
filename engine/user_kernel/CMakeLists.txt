target_sources(warpglass_engine PRIVATE
  arguments.cpp
  build.cpp
  data.cpp
  from_launch.cpp
  guesses.cpp
  launch_guess.cpp
  leaves.cpp
  notes.cpp
  signature.cpp
  specs.cpp
  trial.cpp
  user_kernel.cpp)
