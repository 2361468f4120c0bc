target_sources(warpglass_window PRIVATE extension.cpp host_code_view.cpp library_view.cpp timeline_view.cpp)
