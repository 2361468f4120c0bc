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
  # CUDA's driver maps memory where AddressSanitizer would keep a gap.
  set(environment QT_QPA_PLATFORM=offscreen ASAN_OPTIONS=protect_shadow_gap=0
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

# warpglass_fuzzer(NAME [target…]) adds NAME_fuzzer, from NAME_fuzzer.cpp, to the target `fuzzers` of the preset `fuzz`.
add_custom_target(fuzzers)
function(warpglass_fuzzer name)
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN} warpglass_engine warpglass_internals)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzzer)
endfunction()

foreach(part core compiler simulator instructions operations ladders check library gpu io run observe programs runtime remote sweep fetch lessons exercises cli estimate)
  add_subdirectory(${part})
endforeach()
if(WARPGLASS_WINDOW)
  add_subdirectory(gui)
endif()
add_subdirectory(layout)
