target_sources(warpglass_engine PRIVATE
  array_file.cpp
  base64.cpp
  codec.cpp
  command.cpp
  csv_reader.cpp
  csv_writer.cpp
  document.cpp
  experiment_file.cpp
  files.cpp
  input_files.cpp
  notebook.cpp
  npy.cpp
  printed_json.cpp
  written_number.cpp)
