// How a call of the runtime fails.
#pragma once

#include <driver_types.h>

#include <string>

#include "warpglass/finding.h"

namespace warpglass::runtime {

struct Failure {
  cudaError_t status = cudaErrorInvalidValue;
  Text why;  ///< A sentence, with the user's numbers. Empty if it only passes on a fault that has its finding.
  Text remedy;
  FindingKind kind = FindingKind::FailedCall;
};

[[noreturn]] inline void fail(cudaError_t status, Text why, Text remedy = {}) {
  throw Failure{status, std::move(why), std::move(remedy)};
}

/// For what a GPU would do, and the simulator does not.
[[noreturn]] inline void lack(const Text& what) {
  throw Failure{cudaErrorNotSupported, say("The simulator does not support %1.", what),
                say("Run the program on a GPU, or do without it."), FindingKind::Unsupported};
}

}  // namespace warpglass::runtime
