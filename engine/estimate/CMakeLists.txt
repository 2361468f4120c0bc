set(reading listing.cpp operations.cpp program.cpp source_lines.cpp)
set(observing atomic_queues.cpp footprints.cpp path.cpp recorder.cpp requests.cpp)
set(replaying memory_path.cpp multiprocessor.cpp)
target_sources(warpglass_engine PRIVATE
  ${reading} ${observing} ${replaying} backing.cpp explanation.cpp handovers.cpp l2_contents.cpp prediction.cpp rates.cpp sampling.cpp
  schedule.cpp)
warpglass_always_optimise(${observing} ${replaying})
warpglass_embed(h100Rates cards/h100.txt)
warpglass_embed(h200Rates cards/h200.txt)
