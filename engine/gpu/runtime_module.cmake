# NVIDIA's static runtime as a shared library, for a program that may not hold closed code: the window is under the GPL.
# The runtime hides its symbols, so the module exports each function as __wrap_NAME, where the linker's --wrap sends
# the program's calls. The engine's sources are the same either way.
warpglass_exports_of(functions ${CUDA_cudart_LIBRARY} "^cuda")
list(TRANSFORM functions REPLACE ".+" "WARPGLASS_EXPORT(\\0)\n" OUTPUT_VARIABLE exports)
list(TRANSFORM functions REPLACE ".+" "--wrap=\\0\n" OUTPUT_VARIABLE wraps)
string(JOIN "" exports ${exports})
string(JOIN "" wraps ${wraps})
file(CONFIGURE OUTPUT runtime_exports.inc CONTENT "${exports}")
file(CONFIGURE OUTPUT runtime_wraps.txt CONTENT "${wraps}")

add_library(warpglass_runtime SHARED runtime_module.cpp)
target_include_directories(warpglass_runtime PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# The loader calls into it before a sanitizer has started.
target_compile_options(warpglass_runtime PRIVATE -fno-sanitize=all)
target_link_libraries(warpglass_runtime PRIVATE CUDA::cudart_static)
target_link_options(warpglass_runtime INTERFACE LINKER:@${CMAKE_CURRENT_BINARY_DIR}/runtime_wraps.txt)
set_target_properties(warpglass_runtime PROPERTIES CXX_VISIBILITY_PRESET hidden)

function(warpglass_keep_runtime_out program)
  # After the engine, or the linker would drop it as unneeded.
  target_link_libraries(${program} PRIVATE warpglass_engine warpglass_runtime)
  file(RELATIVE_PATH folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/warpglass)
  set_target_properties(${program} PROPERTIES BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH $ORIGIN/${folder})
  install(TARGETS warpglass_runtime LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/warpglass COMPONENT window)
endfunction()
