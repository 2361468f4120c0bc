find_package(CLI11 REQUIRED)

add_library(warpglass_options STATIC experiment_options.cpp interruption.cpp parser.cpp program_options.cpp)
target_include_directories(warpglass_options PUBLIC ${PROJECT_SOURCE_DIR}/app)
target_compile_definitions(warpglass_options PRIVATE WARPGLASS_VERSION="${PROJECT_VERSION}")
target_link_libraries(warpglass_options PUBLIC Warpglass::engine PRIVATE CLI11::CLI11 fmt::fmt Threads::Threads)
