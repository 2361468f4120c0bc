target_sources(warpglass_window PRIVATE asker.cpp finding_words.cpp sweeps.cpp words.cpp workspace.cpp)
