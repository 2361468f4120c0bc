target_sources(warpglass_engine PRIVATE
  gpu_target.cpp
  gpu_trace.cpp
  limits.cpp
  program_runner.cpp
  supervisor.cpp)

add_subdirectory(building)
add_subdirectory(runtime)
add_subdirectory(tracer)
