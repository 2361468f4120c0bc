target_sources(warpglass_window PRIVATE block_state.cpp step_film.cpp step_picture.cpp stepping_view.cpp)
