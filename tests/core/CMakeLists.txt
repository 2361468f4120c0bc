warpglass_test(core SOURCES disk_cache_test.cpp process_test.cpp values_test.cpp)

add_test(NAME forgotten_field COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${PROJECT_SOURCE_DIR}/engine/include
  ${CMAKE_CURRENT_SOURCE_DIR}/data/forgotten_field.cpp)
set_tests_properties(forgotten_field PROPERTIES PASS_REGULAR_EXPRESSION "(decomposes into|binds to) 2 elements"
  ENVIRONMENT LC_ALL=C)
