find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(warpglass_window_driver STATIC endurance.cpp window_driver.cpp)
target_include_directories(warpglass_window_driver PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(warpglass_window_driver PUBLIC warpglass_window Qt6::Test)

warpglass_test(gui LIBRARIES warpglass_window_driver SOURCES
  editor_test.cpp
  exercise_test.cpp
  gpu_test.cpp
  handout_test.cpp
  keeping_test.cpp
  language_test.cpp
  lesson_test.cpp
  manual_test.cpp
  mapping_test.cpp
  program_test.cpp
  running_test.cpp
  sweep_test.cpp)
add_dependencies(gui_tests warpglass warpglass-cli)

warpglass_benchmark(window SOURCES window_benchmark.cpp LIBRARIES warpglass_window_driver)
warpglass_benchmark(mapping SOURCES mapping_benchmark.cpp LIBRARIES warpglass_window_driver)

warpglass_test(views LIBRARIES warpglass_window_driver SOURCES call_views_test.cpp estimate_test.cpp fetch_test.cpp
  tensor_views_test.cpp)

warpglass_test(slides LIBRARIES warpglass_window_driver SOURCES slides_test.cpp)

add_test(NAME translations COMMAND ${PROJECT_SOURCE_DIR}/packaging/translations --check)
