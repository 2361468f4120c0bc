// The tensors of finished runs, which stay in the engine to answer questions.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>

#include "check/comparison.h"
#include "plan/workload.h"

namespace warpglass {

/// Comparisons point into the record, so it never moves.
struct RunRecord {
  RunId id = 0;
  Workload workload;
  std::map<std::size_t, HostBuffer> written;      ///< By tensor.
  std::map<std::size_t, Comparison> comparisons;  ///< By tensor.
  /// A run on other inputs, if only that one showed the fault. Views look into it; outputs are saved from this one.
  std::shared_ptr<const RunRecord> witness;

  TensorView before(std::size_t tensor) const;
  TensorView after(std::size_t tensor) const;

  ErrorMap answer(const ReadErrorMap& request) const;
  ElementReport answer(const ReadElement& request) const;
  ValueMap answer(const ReadValues& request) const;
  Array answer(const ReadTensor& request) const;

 private:
  const Comparison& comparisonOf(const std::string& tensor) const;
};

RunId newRunId();

/// Keeps the latest runs, as many as fit. Thread-safe.
class RunStore {
 public:
  static constexpr std::size_t kMostRuns = 32;
  static constexpr std::int64_t kMostBytes = std::int64_t{1} << 30;  ///< A larger run is kept alone.

  using References = std::map<std::string, std::shared_ptr<const Reference>>;

  /// Drops old runs until this plan's fits. Returns, by tensor, the references of theirs that it can use again.
  References makeRoomFor(const Plan& plan);
  RunId add(std::shared_ptr<RunRecord> record);
  std::shared_ptr<const RunRecord> find(RunId id) const;  ///< Throws Refusal.

 private:
  mutable std::mutex mutex_;
  std::deque<std::shared_ptr<const RunRecord>> records_;
};

}  // namespace warpglass
