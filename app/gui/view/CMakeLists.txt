# Its headers lie among those of Qt.
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
target_link_libraries(warpglass_window PUBLIC ${QSCINTILLA_LIBRARY})

target_sources(warpglass_window PRIVATE
  code_editor.cpp form_section.cpp legend.cpp notice.cpp painted_text.cpp paragraph.cpp plot_view.cpp run_table.cpp
  save_dialog.cpp sheet_canvas.cpp sheet_frame.cpp standing.cpp style_sheet.cpp table.cpp text_field.cpp theme.cpp view.cpp)
