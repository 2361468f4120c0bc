target_sources(warpglass_window PRIVATE extension.cpp launch_section.cpp problem_sections.cpp run_sections.cpp)
