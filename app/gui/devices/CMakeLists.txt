target_sources(warpglass_window PRIVATE card_list.cpp compiler_offer.cpp device_list.cpp extension.cpp fetch_dialog.cpp tool_list.cpp)
