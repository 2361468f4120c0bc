# Sets VARIABLE to the functions that a shared LIBRARY exports and that match PATTERN.
function(warpglass_exports_of variable library pattern)
  execute_process(COMMAND ${CMAKE_NM} --dynamic --defined-only --format=just-symbols ${library}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "@[^\n]*" "" symbols "${symbols}")
  string(REPLACE "\n" ";" symbols "${symbols}")
  list(FILTER symbols INCLUDE REGEX "${pattern}")
  list(REMOVE_DUPLICATES symbols)
  set(${variable} ${symbols} PARENT_SCOPE)
endfunction()
