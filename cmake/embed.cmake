# Files that travel inside the engine, so that a program which links it needs nothing beside itself.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${FILE} digits HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" escaped "${digits}")
  file(WRITE ${FUNCTION}.cpp "// Made by embed.cmake.
#include <string_view>

namespace warpglass {
std::string_view ${FUNCTION}() {
  static constexpr char kBytes[] = \"${escaped}\";
  return {kBytes, sizeof kBytes - 1};
}
}
")
  return()
endif()

# warpglass_embed(FUNCTION FILE|TARGET) defines `std::string_view warpglass::FUNCTION()`, which gives the bytes.
function(warpglass_embed function source)
  if(TARGET ${source})
    set(file $<TARGET_FILE:${source}>)
  else()
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE file)
  endif()
  add_custom_command(OUTPUT ${function}.cpp
    COMMAND ${CMAKE_COMMAND} -DFILE=${file} -DFUNCTION=${function} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${source} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
  add_library(warpglass_embedded_${function} OBJECT ${function}.cpp)
  target_sources(warpglass_engine PRIVATE $<TARGET_OBJECTS:warpglass_embedded_${function}>)
endfunction()

# warpglass_embed_program(FUNCTION TARGET SOURCE…) builds a small program, and embeds it.
function(warpglass_embed_program function target)
  add_executable(${target} ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine)
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all -s)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} SKIP_BUILD_RPATH ON)
  warpglass_embed(${function} ${target})
endfunction()
