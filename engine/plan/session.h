// One workload on one device. The run's steps are the same for a GPU and the simulator; this is where they differ.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "plan/workload.h"

namespace warpglass {

/// What came of the checked launch.
struct Execution {
  bool finished = true;     ///< False after a fault or a timeout, when there is no output to check.
  bool deviceLost = false;  ///< This process can use the GPU no more.
  std::vector<Finding> findings;
  std::string printed;
  std::vector<Text> notes;
  std::optional<double> sampleUs;  ///< Set if this launch counts as the first sample.

  // For library calls:
  std::vector<LaunchInfo> libraryLaunches;  ///< What the library really launched; `occupancy` may be left unset.
  std::optional<LibraryCall> call;
  Details details;
  std::optional<Accuracy> accuracy;  ///< Where the library's choice of algorithm decides it.
  std::string cublasVersion, cudnnVersion;
};

/// Every method throws Stopped soon after the context asks for it, and Refusal (a LibraryRefusal, for a status).
class Session {
 public:
  virtual ~Session() = default;

  /// Allocates, between guard bands where the device cannot check bounds, and copies the images. Comes first.
  virtual void upload(const Context& context) = 0;
  /// The checked launch: all steps once, from the images.
  virtual Execution execute(const Context& context) = 0;
  /// A written tensor's bytes after the checked launch, padding and all. Comes before any sampling.
  virtual HostBuffer download(std::size_t tensor, const Context& context) = 0;
  /// Times all steps once, from the same data each time, in microseconds. Needs only upload to have run.
  virtual double sample(const Context& context) = 0;

  virtual Timeline measureTimeline(const Context&) { return {}; }

  /// Gives an output's max|error| / max|reference|.
  using Judge = std::function<double(const HostBuffer& output)>;
  /// After a search, runs each algorithm that the library supports and fills in its error.
  virtual void judgeAlgorithms(LibraryCall&, const Judge&, const Context&) {}
};

}  // namespace warpglass
