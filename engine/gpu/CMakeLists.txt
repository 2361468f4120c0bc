target_sources(warpglass_engine PRIVATE
  device_tensor.cpp
  event_timer.cpp
  gpu_session.cpp
  launch_actions.cpp
  libraries.cpp
  library_actions.cpp
  library_kernels.cpp
  loaded_code.cpp
  output_capture.cpp
  resident.cpp
  roofs.cpp
  runtime.cpp
  survey.cpp
  timeline.cpp
  waiting.cpp)

set(modules ${CMAKE_INSTALL_LIBDIR}/warpglass)

# cuBLAS and cuDNN are over a gigabyte, so each is linked only by a module that the engine loads on first use.
function(warpglass_library_module name library)
  add_library(warpglass_${name} MODULE ${name}_module.cpp)
  target_include_directories(warpglass_${name} PRIVATE .. ../include)
  target_link_libraries(warpglass_${name} PRIVATE CUDA::toolkit ${library})
  target_link_options(warpglass_${name} PRIVATE LINKER:--as-needed)
  set_target_properties(warpglass_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)
  add_dependencies(warpglass_engine warpglass_${name})
  install(TARGETS warpglass_${name} LIBRARY DESTINATION ${modules} COMPONENT cli)
endfunction()

if(TARGET CUDA::cublas)
  warpglass_library_module(cublas CUDA::cublas)
else()
  message(STATUS "cuBLAS was not found: its implementations will be unavailable")
endif()

find_path(CUDNN_INCLUDE_DIR cudnn_graph.h HINTS ${CUDAToolkit_INCLUDE_DIRS} ${CUDAToolkit_ROOT}/include)
find_library(CUDNN_LIBRARY cudnn HINTS ${CUDAToolkit_LIBRARY_DIR} ${CUDAToolkit_ROOT}/lib)
if(CUDNN_INCLUDE_DIR AND CUDNN_LIBRARY)
  warpglass_library_module(cudnn ${CUDNN_LIBRARY})
  target_include_directories(warpglass_cudnn SYSTEM PRIVATE ${CUDNN_INCLUDE_DIR})
else()
  message(STATUS "cuDNN 9 was not found: its implementation will be unavailable")
endif()
