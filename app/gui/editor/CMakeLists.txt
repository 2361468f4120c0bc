target_sources(warpglass_window PRIVATE
  counts_margin.cpp extension.cpp followed_files.cpp kernel_document.cpp kernel_edits.cpp kernel_figure.cpp kernel_form.cpp
  kernel_view.cpp line_shares.cpp signature_reader.cpp spec_field.cpp)
