// What was asked of cuBLAS or cuDNN, and what it answered.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "warpglass/text.h"

namespace warpglass {

struct CallArgument {
  std::string name, value;
  Text meaning;

  WARPGLASS_FIELDS(name, value, meaning)
};

struct Descriptor {
  std::string name;
  std::vector<CallArgument> settings;

  WARPGLASS_FIELDS(name, settings)
};

struct AlgorithmTrial {
  std::string algorithm, mathType, status;
  std::int64_t workspaceBytes = 0;
  std::optional<double> medianUs, maxRelError;  ///< After a search.
  Text whyRefused;
  bool chosen = false;

  WARPGLASS_FIELDS(algorithm, mathType, status, workspaceBytes, medianUs, maxRelError, whyRefused, chosen)
};

struct LibraryCall {
  std::string function, status;
  std::vector<CallArgument> arguments;
  std::vector<Descriptor> descriptors;
  std::vector<AlgorithmTrial> ranking;

  WARPGLASS_FIELDS(function, status, arguments, descriptors, ranking)
};

/// The library turned the call down.
class LibraryRefusal : public Refusal {
 public:
  LibraryRefusal(Text message, Culprit culprit, LibraryCall call)
      : Refusal(std::move(message), std::move(culprit)), call_(std::move(call)) {}
  const LibraryCall& call() const { return call_; }

 private:
  LibraryCall call_;
};

}  // namespace warpglass
