set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The programs look for each other, and for the library modules, in their own folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Designated initialisers leave fields out on purpose. Contraction would change the simulator's and
# the references' rounding.
add_compile_options(-Wall -Wextra $<$<BOOL:${WARPGLASS_WERROR}>:-Werror> -Wno-missing-field-initializers -ffp-contract=off)
# GCC 12 sees overlapping copies in `"text" + std::string` (GCC bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()

if(WARPGLASS_SANITIZERS)
  add_compile_options(-fsanitize=${WARPGLASS_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # A user's program may pass any number for one of CUDA's enums. Only -fstrict-enums would assume otherwise.
  add_compile_options(-fno-sanitize=enum)
  add_link_options(-fsanitize=${WARPGLASS_SANITIZERS})
endif()

# Inner loops are optimised in every build type: unoptimised, the tests would take hours.
function(warpglass_always_optimise)
  # A file with options of its own is left out of its folder's unit.
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Lint")
    set_property(SOURCE ${ARGN} TARGET_DIRECTORY warpglass_engine APPEND PROPERTY COMPILE_OPTIONS -O3)
  endif()
endfunction()
