target_sources(warpglass_window PRIVATE
  extension.cpp input_editor.cpp shape_field.cpp
  storage_picture.cpp storage_view.cpp tensor_views.cpp value_boards.cpp value_sheet.cpp
  values_view.cpp)
