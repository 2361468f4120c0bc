target_sources(warpglass_window PRIVATE
  extension.cpp history_lesson.cpp inline_code.cpp lesson_card.cpp lesson_files.cpp lesson_focus.cpp
  lesson_page.cpp lesson_player.cpp lesson_shelf.cpp step_dialog.cpp)
target_link_libraries(warpglass_window PUBLIC warpglass_lessons)

set(shelf ${PROJECT_SOURCE_DIR}/resources/lessons)
file(GLOB lessons CONFIGURE_DEPENDS ${shelf}/*.lesson ${shelf}/*.warpglass ${shelf}/order.txt)
qt_add_resources(warpglass_window lessons PREFIX /lessons BASE ${shelf} FILES ${lessons})
