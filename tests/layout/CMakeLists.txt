add_test(NAME layout COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:warpglass-cli>)
add_test(NAME layout_check COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_test $<TARGET_FILE:warpglass-cli>)
