#pragma once

#include <array>

#include "cases.h"
#include "simulator/simulator.h"

namespace warpglass::differential {

struct Simulated {
  sim::Outcome outcome;
  Bytes output;
};

inline Simulated simulate(const sim::Module& module, const Case& test, bool check, sim::Pace pace = sim::Pace::Auto) {
  Bytes input = test.input;
  Simulated result{.output = Bytes(test.outputBytes)};
  sim::Device device;
  const std::array pointers{device.map({"in", input}), device.map({"out", result.output})};
  result.outcome =
      sim::launch(module, module.entry(test.entry), {{test.blocks}, {test.threads}}, std::as_bytes(std::span(pointers)),
                  device, {.instructionBudget = 50'000'000, .check = check, .pace = pace});
  result.output = withOneNan(test, std::move(result.output));
  return result;
}

}  // namespace warpglass::differential
