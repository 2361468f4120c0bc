# It is loaded by programs that are not ours, so it is never sanitized. Its sources declare the C library's and
# NVIDIA's functions in ways that do not mix, so they are not compiled as one unit.
set_directory_properties(PROPERTIES LINK_OPTIONS "")
add_library(warpglass_stand_in SHARED engine_link.cpp faults.cpp file_calls.cpp heap.cpp runtime.cpp)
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
  warpglass_exports_of(symbols ${library} "${pattern}")
  list(REMOVE_ITEM symbols ${ARGN})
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

# A program can be compiled only for the libraries whose headers are here.
if(TARGET CUDA::cublas)
  target_sources(warpglass_stand_in PRIVATE cublas.cpp)
  set(routines "[SDHI][a-z0-9]+(Strided)?(Batched)?|(Sgemm|Axpy|Scal|Dot|Nrm2)Ex|Create|Destroy")
  set(settings "Stream|Workspace|(Pointer|Math|Atomics)Mode|Version|Property|Status[A-Za-z]+|(Vector|Matrix)(Async)?")
  warpglass_forward_exports(cublas ${CUDA_cublas_LIBRARY} "^cublas(${routines})(_v2)?$")
  warpglass_forward_exports(cublas_settings ${CUDA_cublas_LIBRARY} "^cublas[GS]et(${settings})(_v2)?$")
endif()
if(CUDNN_INCLUDE_DIR AND CUDNN_LIBRARY)
  target_sources(warpglass_stand_in PRIVATE cudnn.cpp)
  target_include_directories(warpglass_stand_in SYSTEM PRIVATE ${CUDNN_INCLUDE_DIR})
  warpglass_forward_exports(cudnn ${CUDNN_LIBRARY} "^cudnn")
endif()
find_path(CURAND_INCLUDE_DIR curand.h HINTS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(TARGET CUDA::curand AND CURAND_INCLUDE_DIR)
  target_sources(warpglass_stand_in PRIVATE curand.cpp)
  warpglass_forward_exports(curand ${CUDA_curand_LIBRARY} "^curand")
endif()
if(TARGET CUDA::cusparse)
  target_sources(warpglass_stand_in PRIVATE cusparse.cpp)
  set(objects "(Create|Destroy)|Create(Const)?(Csr|DnVec)|Destroy(SpMat|DnVec)|(SpMat|DnVec)[GS]etValues|SpMatGetSize")
  warpglass_forward_exports(cusparse ${CUDA_cusparse_LIBRARY}
    "^cusparse(${objects}|[GS]et(Stream|PointerMode)|GetError(Name|String)|SpMV(_bufferSize|_preprocess)?)$")
endif()

install(TARGETS warpglass_stand_in LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/warpglass COMPONENT cli)
