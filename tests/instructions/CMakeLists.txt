add_library(instruction_cases OBJECT answers.cpp forms.cpp generated.cpp inputs.cpp kernels.cpp)
target_link_libraries(instruction_cases PUBLIC warpglass_engine warpglass_internals)

warpglass_test(instructions SOURCES replay_test.cpp limits_test.cpp LIBRARIES instruction_cases)
# The handlers for processors without AVX2 are other machine code.
add_test(NAME instructions_baseline COMMAND instructions_tests --gtest_brief=1 --gtest_filter=*EveryForm*
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(instructions_baseline PROPERTIES ENVIRONMENT WARPGLASS_SIMD=baseline)

add_executable(record_instructions record.cpp)
target_link_libraries(record_instructions PRIVATE instruction_cases)
