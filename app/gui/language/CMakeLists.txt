target_sources(warpglass_window PRIVATE extension.cpp)
