// How long a card would take, worked out with no GPU. Never a measurement.
#pragma once

#include <string>
#include <vector>

#include "warpglass/text.h"

namespace warpglass {

/// What can bind a launch's time.
enum class Resource {
  Launch,       ///< The fixed cost of starting a kernel and of learning that it has ended.
  BlockStarts,  ///< The rate at which the card starts blocks, however small.
  Issue,        ///< Each of a multiprocessor's four schedulers issues one warp's instruction a cycle.
  Integer,
  F32,
  F64,
  SpecialFunction,
  Tensor,
  L1,  ///< Passes for global and local memory.
  Shared,
  Constant,
  L2,
  Dram,
  Atomics,  ///< Those that queue for one place.
  Latency,  ///< Waiting for results and at barriers, with too few other warps to run meanwhile.
  Copies,   ///< Between the host and the card.
};
WARPGLASS_NAMES(Resource, "launch", "block-starts", "issue", "integer", "f32", "f64", "special-function", "tensor",
                "l1", "shared", "constant", "l2", "dram", "atomics", "latency", "copies")
Text titleOf(Resource resource);  ///< "Shared memory"

/// The time that one resource would need if all the others were free.
struct Demand {
  Resource resource = Resource::Launch;
  double us = 0;

  WARPGLASS_FIELDS(resource, us)
};

struct Estimate {
  std::string card;         ///< Card::id.
  bool calibrated = false;  ///< Otherwise the card's rates come from its published figures.
  double us = 0, lowUs = 0, highUs = 0;
  Resource limit = Resource::Launch;
  std::vector<Demand> parts;  ///< In the order of Resource, without those that are not used.
  Text cause;                 ///< What binds it, in a sentence with its numbers.
  Text remedy;                ///< What would help.

  WARPGLASS_FIELDS(card, calibrated, us, lowUs, highUs, limit, parts, cause, remedy)
};

double demandOf(const Estimate& estimate, Resource resource);  ///< In µs; 0 if it is not used.
/// Neither can be called the faster: each lies in the other's range.
bool isTie(const Estimate& first, const Estimate& second);
/// "estimated 64 µs (52 to 79 µs) on the H100"; it also says if the card is not calibrated.
Text describe(const Estimate& estimate);

}  // namespace warpglass
