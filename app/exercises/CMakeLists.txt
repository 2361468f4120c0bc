# The built-in exercises, as text, in the order of order.txt.
set(shelf ${PROJECT_SOURCE_DIR}/resources/exercises)
file(STRINGS ${shelf}/order.txt names)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shelf}/order.txt)
foreach(name IN LISTS names)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shelf}/${name}.exercise)
  file(READ ${shelf}/${name}.exercise text)
  string(APPEND shelved "    {\"${name}\", R\"exercise(${text})exercise\"},\n")
endforeach()
configure_file(shelved.cpp.in shelved.cpp @ONLY)

add_library(warpglass_exercises STATIC
  answers_text.cpp
  attempt.cpp
  exercise_file.cpp
  expected_output.cpp
  marking.cpp
  shelf.cpp
  size_text.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/shelved.cpp
  watchdog.cpp)
target_link_libraries(warpglass_exercises PUBLIC warpglass_lessons PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
