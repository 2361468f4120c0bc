add_library(warpglass_lessons STATIC
  claims.cpp entries.cpp lesson_file.cpp lesson_writer.cpp performance.cpp trial_text.cpp)
target_link_libraries(warpglass_lessons PUBLIC warpglass_options PRIVATE nlohmann_json::nlohmann_json)
