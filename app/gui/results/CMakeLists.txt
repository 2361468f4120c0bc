target_sources(warpglass_window PRIVATE
  error_picture.cpp error_view.cpp extension.cpp history_list.cpp phases_view.cpp remarks_dialog.cpp run_names.cpp timings_view.cpp)
