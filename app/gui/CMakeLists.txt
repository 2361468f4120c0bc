find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport LinguistTools)
find_package(QCustomPlotQt6 REQUIRED)
find_package(ZLIB REQUIRED)

add_library(warpglass_window STATIC style/window.qrc)
set_target_properties(warpglass_window PROPERTIES AUTOMOC ON AUTORCC ON AUTOGEN_ORIGIN_DEPENDS OFF)
target_include_directories(warpglass_window PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(warpglass_window PUBLIC warpglass_engine Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
# A distribution's QCustomPlot may be built against an older Qt than ours. It must keep to its own copies of Qt's inline
# functions, and would take ours if they were exported: with Qt 6.11's, its first QList::append crashes.
target_compile_options(warpglass_window PUBLIC -fvisibility-inlines-hidden)

add_subdirectory(model)
add_subdirectory(view)
add_subdirectory(mapping)
add_subdirectory(shell)

# The features.
add_subdirectory(calls)
add_subdirectory(compare)
add_subdirectory(devices)
add_subdirectory(editor)
add_subdirectory(exercise)
add_subdirectory(export)
add_subdirectory(findings)
add_subdirectory(form)
add_subdirectory(language)
add_subdirectory(launch)
add_subdirectory(memory)
add_subdirectory(notebook)
add_subdirectory(occupancy)
add_subdirectory(recording)
add_subdirectory(results)
add_subdirectory(rounds)
add_subdirectory(speed)
add_subdirectory(stepping)
add_subdirectory(sweep)
add_subdirectory(teaching)
add_subdirectory(tensors)
add_subdirectory(thread)

add_subdirectory(handout)
add_subdirectory(program)

qt_add_translations(warpglass_window TS_FILES ${PROJECT_SOURCE_DIR}/resources/translations/warpglass_zh_CN.ts
  LRELEASE_OPTIONS -silent)
