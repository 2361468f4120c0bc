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
  pattern_actions.cpp
  resident.cpp
  roofs.cpp
  runtime.cpp
  search.cpp
  survey.cpp
  timeline.cpp
  waiting.cpp)

set(modules ${CMAKE_INSTALL_LIBDIR}/warpglass)

# The libraries are over a gigabyte, so each is linked only by a module that the engine loads on first use.
function(warpglass_library_module name source library)
  add_library(warpglass_${name} MODULE ${source})
  target_include_directories(warpglass_${name} PRIVATE .. ../include)
  target_link_libraries(warpglass_${name} PRIVATE CUDA::toolkit ${library})
  target_link_options(warpglass_${name} PRIVATE LINKER:--as-needed)
  set_target_properties(warpglass_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON)
  add_dependencies(warpglass_engine warpglass_${name})
  install(TARGETS warpglass_${name} LIBRARY DESTINATION ${modules} COMPONENT cli)
endfunction()

# Writes FILE for the module NAME, with {number, "REST"} for each enumerator PREFIX_REST in the library's HEADER.
function(warpglass_enumerator_names name file header prefix)
  file(STRINGS ${header} lines REGEX "^ *${prefix}_[A-Za-z0-9_]+ [A-Z_ ]*= [0-9]+,")
  list(TRANSFORM lines REPLACE "^ *${prefix}_([A-Za-z0-9_]+) [A-Z_ ]*= ([0-9]+),.*" "{\\2, \"\\1\"},\n")
  list(JOIN lines "" lines)
  file(CONFIGURE OUTPUT ${file} CONTENT "@lines@" @ONLY)
  target_include_directories(warpglass_${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

include(runtime_module.cmake)

if(TARGET CUDA::cublas)
  warpglass_library_module(cublas "cublas_module.cpp;cublas_offers.cpp" "CUDA::cublas;CUDA::cublasLt")
  find_file(CUBLASLT_HEADER cublasLt.h HINTS ${CUDAToolkit_INCLUDE_DIRS} REQUIRED)
  warpglass_enumerator_names(cublas tiles.inc ${CUBLASLT_HEADER} CUBLASLT_MATMUL_TILE)
  warpglass_enumerator_names(cublas stages.inc ${CUBLASLT_HEADER} CUBLASLT_MATMUL_STAGES)
  warpglass_enumerator_names(cublas clusters.inc ${CUBLASLT_HEADER} CUBLASLT_CLUSTER_SHAPE)
else()
  message(STATUS "cuBLAS was not found: its implementations will be unavailable")
endif()

if(TARGET CUDA::cusparse)
  warpglass_library_module(cusparse cusparse_module.cpp CUDA::cusparse)
else()
  message(STATUS "cuSPARSE was not found: its implementation will be unavailable")
endif()

# CUB tunes itself to the architecture that it is compiled for. GPUs other than an H100 compile the nearer PTX.
add_custom_command(OUTPUT cub_module.o
  COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${CUDAToolkit_NVCC_EXECUTABLE} -ccbin ${CMAKE_CXX_COMPILER} -std=c++20 -O2
          -Xcompiler -fPIC,-fvisibility=hidden -I${PROJECT_SOURCE_DIR}/engine -I${PROJECT_SOURCE_DIR}/engine/include
          -gencode=arch=compute_75,code=compute_75 -gencode=arch=compute_90,code=compute_90
          -gencode=arch=compute_90,code=sm_90 -c ${CMAKE_CURRENT_SOURCE_DIR}/cub_module.cu -o cub_module.o
  DEPENDS cub_module.cu ../library/library_interface.h ../library/library_steps.h ../library/pattern_steps.h
  COMMENT "Compiling CUB's algorithms with nvcc" VERBATIM)
warpglass_library_module(cub ${CMAKE_CURRENT_BINARY_DIR}/cub_module.o CUDA::cudart_static)
set_target_properties(warpglass_cub PROPERTIES LINKER_LANGUAGE CXX)

find_path(CUDNN_INCLUDE_DIR cudnn_graph.h HINTS ${CUDAToolkit_INCLUDE_DIRS} ${CUDAToolkit_ROOT}/include)
find_library(CUDNN_LIBRARY cudnn HINTS ${CUDAToolkit_LIBRARY_DIR} ${CUDAToolkit_ROOT}/lib)
if(CUDNN_INCLUDE_DIR AND CUDNN_LIBRARY)
  warpglass_library_module(cudnn "cudnn_module.cpp;cudnn_offers.cpp" ${CUDNN_LIBRARY})
  warpglass_enumerator_names(cudnn knobs.inc ${CUDNN_INCLUDE_DIR}/cudnn_graph.h CUDNN_KNOB_TYPE)
  target_include_directories(warpglass_cudnn SYSTEM PRIVATE ${CUDNN_INCLUDE_DIR})
else()
  message(STATUS "cuDNN 9 was not found: its implementation will be unavailable")
endif()
