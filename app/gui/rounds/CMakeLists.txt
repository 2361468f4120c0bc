target_sources(warpglass_window PRIVATE rounds.cpp rounds_picture.cpp rounds_view.cpp)
