target_sources(warpglass_window PRIVATE memory_view.cpp)
