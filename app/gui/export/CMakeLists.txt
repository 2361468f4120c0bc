target_sources(warpglass_window PRIVATE export_commands.cpp export_dialog.cpp extension.cpp figure.cpp)
