target_sources(warpglass_engine PRIVATE device.cpp device_print.cpp observers.cpp launch.cpp report.cpp)

set(reading decoder.cpp device_runtime.cpp flow.cpp module.cpp symbols.cpp)
set(running calls.cpp happens_before.cpp meetings.cpp port.cpp races.cpp tally.cpp uninitialised.cpp warp.cpp worker.cpp)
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
  instructions/warp.cpp)
target_sources(warpglass_engine PRIVATE ${reading} ${running} ${instructions})
warpglass_always_optimise(${running} ${instructions})
# Without this, std::trunc does not vectorise.
set_property(SOURCE instructions/matrix_multiply.cpp TARGET_DIRECTORY warpglass_engine APPEND PROPERTY
  COMPILE_OPTIONS -fno-trapping-math)
