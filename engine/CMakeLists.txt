add_library(warpglass_engine STATIC)
add_library(Warpglass::engine ALIAS warpglass_engine)
target_compile_features(warpglass_engine PUBLIC cxx_std_20)
target_include_directories(warpglass_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# What the engine's own sources and its tests see, and app/ does not.
add_library(warpglass_internals INTERFACE)
target_include_directories(warpglass_internals INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(warpglass_internals INTERFACE
  CUDA::cudart_static TBB::tbb fmt::fmt nlohmann_json::nlohmann_json PkgConfig::OpenBLAS PkgConfig::LibDw
  PkgConfig::LibArchive ${CSV_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(warpglass_engine PRIVATE warpglass_internals)
target_include_directories(warpglass_engine SYSTEM PRIVATE ${ICU_INCLUDE_DIR})

foreach(part core ptx compiler simulator io capture check library plan operations gpu simulated user_kernel host_code observe estimate run
    program service remote sweep fetch)
  add_subdirectory(${part})
endforeach()
