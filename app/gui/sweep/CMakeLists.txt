target_sources(warpglass_window PRIVATE
  extension.cpp plot_items.cpp roofline_view.cpp sweep_dialog.cpp sweep_plot.cpp sweep_starter.cpp sweep_view.cpp)
