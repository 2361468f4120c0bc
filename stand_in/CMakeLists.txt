# It is loaded by programs that are not ours, so it is never sanitized. Its sources declare the C library's and
# NVIDIA's functions in ways that do not mix, so they are not compiled as one unit.
set_directory_properties(PROPERTIES LINK_OPTIONS "")
add_library(warpglass_stand_in SHARED engine_link.cpp faults.cpp file_calls.cpp runtime.cpp)
set_target_properties(warpglass_stand_in PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD OFF)
target_compile_options(warpglass_stand_in PRIVATE
  -fno-sanitize=all -O2 -U_FORTIFY_SOURCE -ftls-model=initial-exec -Wno-deprecated-declarations)
target_include_directories(warpglass_stand_in PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(warpglass_stand_in SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
# Bound at the start, since the loader's own work is not safe in a signal handler.
target_link_options(warpglass_stand_in PRIVATE LINKER:-z,now LINKER:--as-needed)
target_link_libraries(warpglass_stand_in PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(warpglass_engine warpglass_stand_in)

# Writes NAME_exports.inc, which forwards each function that the real LIBRARY exports and that matches PATTERN,
# apart from those listed after it.
function(warpglass_forward_exports name library pattern)
  execute_process(COMMAND ${CMAKE_NM} --dynamic --defined-only --format=just-symbols ${library}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "@[^\n]*" "" symbols "${symbols}")
  string(REPLACE "\n" ";" symbols "${symbols}")
  list(FILTER symbols INCLUDE REGEX "${pattern}")
  list(REMOVE_ITEM symbols ${ARGN})
  list(REMOVE_DUPLICATES symbols)
  set(lines "")
  foreach(symbol IN LISTS symbols)
    # With --default-stream per-thread, the same function goes by another symbol.
    string(REGEX REPLACE "_pt(sz|ds)$" "" declared ${symbol})
    string(APPEND lines "WARPGLASS_FORWARD(${symbol}, ${declared})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}_exports.inc CONTENT "${lines}")
endfunction()

warpglass_forward_exports(cudart ${CUDA_cudart_LIBRARY} "^(__)?cuda"
  __cudaPushCallConfiguration __cudaPopCallConfiguration __cudaGetKernel)

install(TARGETS warpglass_stand_in LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/warpglass COMPONENT cli)
