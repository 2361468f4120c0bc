file(GLOB kernels CONFIGURE_DEPENDS */*.cu)

# The engine holds each kernel as text, and compiles it with NVRTC when it runs.
set(embedder ${PROJECT_SOURCE_DIR}/cmake/embed_kernels.cmake)
add_custom_command(OUTPUT kernel_text.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DOUTPUT=kernel_text.cpp -P ${embedder}
  DEPENDS ${kernels} ${embedder} VERBATIM)
add_library(warpglass_kernel_text OBJECT kernel_text.cpp)
target_sources(warpglass_engine PRIVATE $<TARGET_OBJECTS:warpglass_kernel_text>)

# nvcc proves that each file also compiles by itself, as it would in a student's own project.
if(WARPGLASS_WERROR)
  set(strictness -Werror all-warnings)
endif()
foreach(kernel IN LISTS kernels)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${kernel})
  string(REPLACE "/" "-" cubin ${name}bin)
  add_custom_command(OUTPUT ${cubin}
    COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -ccbin ${CMAKE_CXX_COMPILER} -std=c++20 -arch=sm_90a -cubin
            ${strictness} -o ${cubin} ${kernel}
    DEPENDS ${kernel} COMMENT "Compiling kernels/${name} with nvcc" VERBATIM)
  list(APPEND cubins ${cubin})
endforeach()
add_custom_target(kernels ALL DEPENDS ${cubins})
