# The programs behind packaging/calibrate.
function(warpglass_estimate_tool name source)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE warpglass_timed_list)
endfunction()

add_library(warpglass_timed_list STATIC timed_list.cpp)
target_include_directories(warpglass_timed_list PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(warpglass_timed_list PUBLIC warpglass_options warpglass_internals)
warpglass_estimate_tool(measure_times measure.cpp)
warpglass_estimate_tool(compare_times compare.cpp)
warpglass_estimate_tool(fit_rates fit.cpp)
