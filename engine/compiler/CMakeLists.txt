target_sources(warpglass_engine PRIVATE
  back_ends.cpp
  compiler.cpp
  compiler_log.cpp
  debug_info.cpp
  entries.cpp
  host_compiler.cpp
  machine_code.cpp
  nvcc.cpp
  nvrtc.cpp
  ptx_dwarf.cpp
  source_text.cpp
  source_type.cpp
  stand_ins.cpp
  toolkit.cpp)
warpglass_embed(cuda12Header headers/warpglass_cuda12.h)
warpglass_embed_program(nvrtcServerProgram warpglass-nvrtc nvrtc_server/server.cpp)
target_include_directories(warpglass-nvrtc SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(warpglass-nvrtc PRIVATE ${CMAKE_DL_LIBS})
set_property(TARGET warpglass-nvrtc PROPERTY ENABLE_EXPORTS ON)

cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH configured_toolkit)
set_property(SOURCE toolkit.cpp TARGET_DIRECTORY warpglass_engine
  PROPERTY COMPILE_DEFINITIONS WARPGLASS_CONFIGURED_TOOLKIT="${configured_toolkit}")
