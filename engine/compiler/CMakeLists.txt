target_sources(warpglass_engine PRIVATE
  compiler.cpp
  compiler_log.cpp
  constant_skimmer.cpp
  debug_info.cpp
  launch_hints.cpp
  nvcc.cpp
  nvrtc.cpp
  ptx_dwarf.cpp
  ptx_outline.cpp
  source_type.cpp
  stand_ins.cpp
  toolkit.cpp)
warpglass_embed(cuda12Header headers/warpglass_cuda12.h)

cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH configured_toolkit)
set_property(SOURCE toolkit.cpp TARGET_DIRECTORY warpglass_engine
  PROPERTY COMPILE_DEFINITIONS WARPGLASS_CONFIGURED_TOOLKIT="${configured_toolkit}")
