target_sources(warpglass_window PRIVATE thread_picture.cpp thread_view.cpp)
