target_sources(warpglass_window PRIVATE
  code_rows.cpp demand_chart.cpp extension.cpp flow_chart.cpp machine_code_view.cpp queue_chart.cpp speed_picture.cpp
  speed_view.cpp)
