target_sources(warpglass_window PRIVATE
  access_picture.cpp launch_words.cpp map_painter.cpp map_scene.cpp mapping_view.cpp painting.cpp source_listing.cpp
  thumbnail.cpp)
