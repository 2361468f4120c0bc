target_sources(warpglass_window PRIVATE
  launch_canvas.cpp launch_summary.cpp launch_view.cpp library_picture.cpp wiring.cpp)
