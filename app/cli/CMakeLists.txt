# What the tests call directly.
add_library(warpglass_grading STATIC archive.cpp grade_table.cpp report.cpp student_names.cpp)
target_link_libraries(warpglass_grading PUBLIC warpglass_exercises PRIVATE fmt::fmt PkgConfig::LibArchive)

add_executable(warpglass-cli
  commands.cpp
  exercise_commands.cpp
  feedback_page.cpp
  fetch_command.cpp
  grade.cpp
  hand_ins.cpp
  lesson_command.cpp
  main.cpp
  marker.cpp
  marks_formats.cpp
  program_commands.cpp
  submissions.cpp
  terminal.cpp)
target_link_libraries(warpglass-cli PRIVATE warpglass_grading fmt::fmt nlohmann_json::nlohmann_json)
