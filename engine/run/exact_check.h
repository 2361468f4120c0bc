// Running the user's kernel again, on inputs that leave it nothing to round.
#pragma once

#include <functional>
#include <memory>

#include "plan/session.h"
#include "run/run_record.h"

namespace warpglass {

struct ExactCheck {
  enum class Outcome { NotMade, Right, Wrong };

  Outcome outcome = Outcome::NotMade;
  Text whyNotMade;                           ///< Empty where there is no operation's reference to hold it to.
  Text inputs;                               ///< Those on which it is wrong.
  std::shared_ptr<const RunRecord> witness;  ///< The run on them, unless it ended in a fault.
  std::vector<Finding> faults;
  bool deviceLost = false;
};

using OpenSession = std::function<std::unique_ptr<Session>(const Workload&)>;

/// Two launches for a right kernel. A suspect one is launched again with half of its terms at a time, until so few are
/// left that no rounding could excuse it.
ExactCheck checkOnExactInputs(const Workload& workload, const OpenSession& openSession, const Context& context);

/// Adds it to the result of the run on the given inputs. If that one passed, the witness's checks take its place.
void report(const ExactCheck& exact, RunRecord& given, Result& result);

}  // namespace warpglass
