cmake_minimum_required(VERSION 3.25)
project(Warpglass VERSION 0.1.0 DESCRIPTION "A desktop explorer for CUDA launches" LANGUAGES CXX)

option(WARPGLASS_WINDOW "Build the window, which needs Qt 6" ON)
option(WARPGLASS_TESTS "Build the tests and benchmarks" ON)
set(WARPGLASS_SANITIZERS "" CACHE STRING "What to pass to -fsanitize, such as address,undefined")

include(GNUInstallDirs)
include(cmake/compiler_options.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/unity.cmake)

add_subdirectory(engine)
add_subdirectory(stand_in)
add_subdirectory(kernels)
add_subdirectory(app)
add_subdirectory(packaging)
if(WARPGLASS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

warpglass_group_by_folder(${PROJECT_SOURCE_DIR})
