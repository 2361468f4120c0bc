target_sources(warpglass_engine PRIVATE
  build_findings.cpp
  built_program.cpp
  elf_file.cpp
  library_stubs.cpp
  nvcc_command.cpp
  shadow_compiler.cpp
  shadow_toolkit.cpp
  source_build.cpp
  stage.cpp
  tools.cpp
  unit.cpp)
