add_library(warpglass_grading STATIC expected_output.cpp grade_table.cpp report.cpp)
target_link_libraries(warpglass_grading PUBLIC warpglass_options PRIVATE fmt::fmt)

add_executable(warpglass-cli
  commands.cpp
  grade.cpp
  lesson_command.cpp
  main.cpp
  program_commands.cpp
  submissions.cpp
  terminal.cpp)
target_link_libraries(warpglass-cli PRIVATE warpglass_grading warpglass_lessons fmt::fmt)
