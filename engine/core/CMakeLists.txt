target_sources(warpglass_engine PRIVATE
  card.cpp
  data_type.cpp
  demangle.cpp
  disk_cache.cpp
  experiment.cpp
  finding.cpp
  host_buffer.cpp
  launch.cpp
  occupancy.cpp
  parallel.cpp
  plain_text.cpp
  process.cpp
  result.cpp
  storage.cpp
  tensor.cpp
  text.cpp
  work_folder.cpp)
warpglass_always_optimise(data_type.cpp disk_cache.cpp)
warpglass_embed_program(keeperProgram warpglass-keeper keeper/keeper.cpp)
