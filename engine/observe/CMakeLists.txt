target_sources(warpglass_engine PRIVATE
  geometry.cpp
  inspect_threads.cpp
  inspection.cpp
  launch_map.cpp
  raster.cpp
  watching.cpp
  trace_accesses.cpp
  trace_block.cpp
  tracer.cpp
  variable_reader.cpp
  write_record.cpp)
warpglass_always_optimise(geometry.cpp inspect_threads.cpp raster.cpp trace_block.cpp write_record.cpp)
