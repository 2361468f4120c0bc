target_sources(warpglass_window PRIVATE card_list.cpp device_list.cpp extension.cpp tool_list.cpp)
