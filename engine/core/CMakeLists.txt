target_sources(warpglass_engine PRIVATE
  card.cpp
  data_type.cpp
  demangle.cpp
  disk_cache.cpp
  estimate.cpp
  experiment.cpp
  finding.cpp
  host_buffer.cpp
  launch.cpp
  modules.cpp
  occupancy.cpp
  parallel.cpp
  plain_text.cpp
  process.cpp
  result.cpp
  sandbox.cpp
  storage.cpp
  tensor.cpp
  text.cpp
  work_folder.cpp)
warpglass_always_optimise(data_type.cpp disk_cache.cpp)
warpglass_embed_program(keeperProgram warpglass-keeper keeper/keeper.cpp)

file(RELATIVE_PATH modules_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/warpglass)
set_property(SOURCE modules.cpp TARGET_DIRECTORY warpglass_engine APPEND PROPERTY COMPILE_DEFINITIONS
  WARPGLASS_MODULES_FROM_PROGRAMS="${modules_from_programs}"
  WARPGLASS_INSTALLED_MODULES="${CMAKE_INSTALL_FULL_LIBDIR}/warpglass")
