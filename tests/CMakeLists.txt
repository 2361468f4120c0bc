find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(warpglass_own_cache OBJECT support/own_cache.cpp)

# warpglass_test(NAME SOURCES file… [LIBRARIES target…]) builds NAME_tests and runs it as one CTest test.
function(warpglass_test name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${given_SOURCES})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE
    ${given_LIBRARIES} warpglass_own_cache warpglass_engine warpglass_internals GTest::gmock_main)
  # Optimising a test takes far longer than it saves.
  target_compile_options(${name}_tests PRIVATE -O0)
  # Tests name their data files relative to the repository's root.
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(suppress suppressions=${PROJECT_SOURCE_DIR}/tests/support)
  set(environment QT_QPA_PLATFORM=offscreen
    LSAN_OPTIONS=${suppress}/leaks.txt:print_suppressions=0 TSAN_OPTIONS=${suppress}/races.txt)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 1800)
endfunction()

# warpglass_benchmark(NAME SOURCES file… [LIBRARIES target…]) adds NAME_benchmark to the target `benchmarks`.
add_custom_target(benchmarks)
function(warpglass_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_benchmark EXCLUDE_FROM_ALL ${given_SOURCES})
  target_include_directories(${name}_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_benchmark PRIVATE
    ${given_LIBRARIES} warpglass_own_cache warpglass_engine warpglass_internals benchmark::benchmark_main)
  add_dependencies(benchmarks ${name}_benchmark)
endfunction()

# warpglass_fuzzer(NAME SOURCES file…) gives the target NAME_fuzzer, for libFuzzer with AddressSanitizer and UBSan.
# It needs Debian's clang-19 and libclang-rt-19-dev. The sources, named from the root, are all that it links.
function(warpglass_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES")
  add_custom_target(${name}_fuzzer
    COMMAND clang++-19 -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
            -Iengine -Iengine/include "-isystem$<JOIN:${CUDAToolkit_INCLUDE_DIRS},;-isystem>" ${given_SOURCES} -lfmt
            -o ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}_fuzzer
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

foreach(part core compiler simulator instructions operations ladders check library gpu io run observe programs runtime remote sweep lessons exercises cli estimate)
  add_subdirectory(${part})
endforeach()
if(WARPGLASS_WINDOW)
  add_subdirectory(gui)
endif()
add_subdirectory(layout)
