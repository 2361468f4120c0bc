// How long a simulation will take.
#pragma once

#include "warpglass/requests.h"

namespace warpglass {

SimulationForecast forecastSimulation(const Experiment& experiment, const Context& context);

}  // namespace warpglass
