target_sources(warpglass_engine PRIVATE device.cpp device_print.cpp observers.cpp dispatcher.cpp launch.cpp report.cpp)

set(reading decoder.cpp device_runtime.cpp flow.cpp module.cpp pruning.cpp source_files.cpp symbols.cpp units.cpp)
set(running calls.cpp device_launches.cpp meetings.cpp port.cpp tally.cpp warp.cpp worker.cpp)
set(checking
  checks/aliases.cpp
  checks/barrier_watch.cpp
  checks/conflicts.cpp
  checks/happens_before.cpp
  checks/history.cpp
  checks/origins.cpp
  checks/races.cpp
  checks/releases.cpp
  checks/value_tracker.cpp)
set(instructions
  instructions/async_copy.cpp
  instructions/atomic.cpp
  instructions/bits.cpp
  instructions/compare.cpp
  instructions/control.cpp
  instructions/convert.cpp
  instructions/float.cpp
  instructions/half.cpp
  instructions/integer.cpp
  instructions/matrix_memory.cpp
  instructions/matrix_multiply.cpp
  instructions/mbarrier.cpp
  instructions/memory.cpp
  instructions/move.cpp
  instructions/packed.cpp
  instructions/surface.cpp
  instructions/texture.cpp
  instructions/warp.cpp)
target_sources(warpglass_engine PRIVATE ${reading} ${running} ${checking} ${instructions})
warpglass_always_optimise(${running} ${checking} ${instructions})
# Without this, std::trunc does not vectorise.
set_property(SOURCE instructions/matrix_multiply.cpp TARGET_DIRECTORY warpglass_engine APPEND PROPERTY
  COMPILE_OPTIONS -fno-trapping-math)
