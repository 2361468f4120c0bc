target_sources(warpglass_window PRIVATE extension_list.cpp program.cpp window_options.cpp)

add_executable(warpglass main.cpp)
target_link_libraries(warpglass PRIVATE warpglass_window)
warpglass_keep_runtime_out(warpglass)
