target_sources(warpglass_engine PRIVATE
  exact_check.cpp
  explanation.cpp
  plan_estimate.cpp
  plan_inspection.cpp
  preparation.cpp
  run_record.cpp
  runner.cpp
  sampling.cpp
  simulation_time.cpp
  simulator_reference.cpp)
