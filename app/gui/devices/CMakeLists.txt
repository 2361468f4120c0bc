target_sources(warpglass_window PRIVATE device_list.cpp extension.cpp)
