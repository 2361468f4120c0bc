// Where a whole program's launch becomes the experiment of a single kernel.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "warpglass/context.h"
#include "warpglass/result.h"
#include "warpglass/signature.h"

namespace warpglass {

struct CapturedLaunch;

/// The answer to ExtractLaunch. `ran` is the program's experiment. Throws Refusal.
Experiment experimentOfLaunch(const Experiment& ran, const CapturedLaunch& launch, const Context& context);

/// Gives `*=auto` the launch that the text's own `main` makes. Thread-safe.
class LaunchesFromMain {
 public:
  struct Completion {
    Experiment asked, experiment;
    std::vector<Text> notes;

    // These turn the answer for `experiment` into the one for `asked`.
    void mark(Result& result) const;
    void mark(Signature& signature) const;
  };

  static bool appliesTo(const Experiment& experiment);
  /// Runs the program, confined, up to its first launch of the kernel. What that does not give stays to be guessed.
  std::shared_ptr<const Completion> complete(const Experiment& experiment, const Context& context);

 private:
  struct Found {
    KernelSource source;
    std::string ptx;                               ///< Changes with the text's headers.
    std::shared_ptr<const CapturedLaunch> launch;  ///< Null if there is none.
    Text whyNone;
    std::shared_ptr<const Completion> latest;  ///< Views ask again and again.
  };

  std::timed_mutex mutex_;
  /// The latest first. A run and the views of it must get the same data, though `main` may read the clock.
  std::list<Found> found_;
};

}  // namespace warpglass
