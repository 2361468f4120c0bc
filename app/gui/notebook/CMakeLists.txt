target_sources(warpglass_window PRIVATE autosave.cpp extension.cpp notebook_keeper.cpp)
