target_sources(warpglass_engine PRIVATE
  calls.cpp
  connection.cpp
  isolating_engine.cpp
  protocol.cpp
  remote_engine.cpp
  server.cpp)
set_property(SOURCE protocol.cpp TARGET_DIRECTORY warpglass_engine
  APPEND PROPERTY COMPILE_DEFINITIONS WARPGLASS_VERSION="${PROJECT_VERSION}")
