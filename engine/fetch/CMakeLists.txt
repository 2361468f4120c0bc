target_sources(warpglass_engine PRIVATE conda_package.cpp download.cpp fetch.cpp)
warpglass_embed(compilerPackages packages/cuda-${CUDAToolkit_VERSION_MAJOR}.txt)
