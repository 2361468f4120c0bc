add_executable(warpglass-cli commands.cpp grade.cpp lesson_command.cpp main.cpp program_commands.cpp report.cpp terminal.cpp)
target_link_libraries(warpglass-cli PRIVATE warpglass_lessons fmt::fmt)
