target_sources(warpglass_window PRIVATE
  animation.cpp extension.cpp handout.cpp pdf_writer.cpp stage.cpp web_figure.cpp web_writer.cpp)
target_link_libraries(warpglass_window PRIVATE ZLIB::ZLIB)
qt_add_resources(warpglass_window handout PREFIX /handout FILES page.css page.js)
