target_sources(warpglass_window PRIVATE
  asker.cpp estimate_words.cpp finding_words.cpp program_launch.cpp progress.cpp step_runs.cpp sweeps.cpp words.cpp workspace.cpp)
