target_sources(warpglass_window PRIVATE compare_view.cpp differences.cpp)
