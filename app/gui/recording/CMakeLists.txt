target_sources(warpglass_window PRIVATE
  call_chart.cpp call_picture.cpp extension.cpp output_panel.cpp program_section.cpp program_view.cpp)
