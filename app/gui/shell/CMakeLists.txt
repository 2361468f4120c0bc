target_sources(warpglass_window PRIVATE
  desk.cpp experiment_form.cpp glossary.cpp main_window.cpp manual.cpp pane_dock.cpp room.cpp
  run_controls.cpp verdict_bar.cpp)
target_link_libraries(warpglass_window PUBLIC warpglass_options)
set_property(SOURCE main_window.cpp TARGET_DIRECTORY warpglass_window
  APPEND PROPERTY COMPILE_DEFINITIONS WARPGLASS_VERSION="${PROJECT_VERSION}")

set(root ${PROJECT_SOURCE_DIR})
file(GLOB manual CONFIGURE_DEPENDS ${root}/README.md ${root}/CHANGELOG.md ${root}/docs/*.md ${root}/docs/images/*)
qt_add_resources(warpglass_window manual PREFIX /manual BASE ${root} FILES ${manual})
