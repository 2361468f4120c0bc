target_sources(warpglass_engine PRIVATE
  simulated_plan.cpp
  simulator_session.cpp)
