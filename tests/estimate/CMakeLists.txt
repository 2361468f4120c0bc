add_library(warpglass_timed_list STATIC timed_list.cpp)
target_include_directories(warpglass_timed_list PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(warpglass_timed_list PUBLIC warpglass_options warpglass_internals)

warpglass_test(estimate SOURCES estimate_test.cpp LIBRARIES warpglass_timed_list)
warpglass_benchmark(estimate SOURCES estimate_benchmark.cpp)

# The programs behind packaging/calibrate.
foreach(tool measure_times fit_rates compare_times)
  add_executable(${tool} EXCLUDE_FROM_ALL ${tool}.cpp)
  target_link_libraries(${tool} PRIVATE warpglass_timed_list)
endforeach()
