target_sources(warpglass_engine PRIVATE device.cpp device_print.cpp observers.cpp dispatcher.cpp launch.cpp report.cpp
  row_padding.cpp)

set(reading decoder.cpp device_runtime.cpp flow.cpp lockstep/script.cpp module.cpp pruning.cpp source_files.cpp symbols.cpp units.cpp)
set(running calls.cpp device_launches.cpp meetings.cpp pace.cpp port.cpp tally.cpp warp.cpp worker.cpp
  lockstep/lockstep.cpp lockstep/registers.cpp)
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
  instructions/block_memory.cpp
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
# Or no function with a name in the library could be inlined, as the code is position-independent.
set_property(SOURCE ${running} ${checking} TARGET_DIRECTORY warpglass_engine APPEND PROPERTY
  COMPILE_OPTIONS -fno-semantic-interposition)
# Without these, std::trunc and std::sqrt do not vectorise. They change no result.
set_property(SOURCE ${instructions} TARGET_DIRECTORY warpglass_engine APPEND PROPERTY
  COMPILE_OPTIONS -fno-trapping-math -fno-math-errno)
