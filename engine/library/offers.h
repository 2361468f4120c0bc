// What the modules of cuBLAS and cuDNN offer to a search.
#pragma once

#include <functional>

#include "library/library_interface.h"

namespace warpglass::gpu {

/// A way to carry out a call: one of cuBLASLt's algorithms, or a plan of cuDNN's graph API.
struct Offer {
  struct Setting {
    std::string name;
    std::int64_t value = 0;
    std::string spelt;  ///< What the number stands for, where the library's header says: "128x256".

    bool operator==(const Setting&) const = default;
  };

  std::string name;
  std::vector<Setting> settings;  ///< Enough to ask the library for this one again.
  bool tensorCores = false;
  bool narrowsInputs = false;  ///< It converts them to a type of less precision than the call allows.
  bool narrowsSums = false;    ///< It adds up the parts of a split sum in the output's type.
  bool transforms = false;     ///< By FFT or Winograd's method.
  /// Throws LibraryError.
  std::function<std::unique_ptr<Routine>()> prepare;
};

/// Keeps a handle for each device.
class BlasOffers {
 public:
  virtual ~BlasOffers() = default;
  /// Those that cuBLASLt's heuristic ranks, and then its choices within each algorithm. Throws LibraryError.
  virtual std::vector<Offer> of(const GemmCall& call, const BlasOperands& operands, int device) = 0;
};

/// Keeps a handle for each device.
class DnnOffers {
 public:
  virtual ~DnnOffers() = default;
  /// In the order of the graph API's heuristics. They ignore the operands' workspace. Throws LibraryError.
  virtual std::vector<Offer> of(const ConvCall& call, const ConvShapes& shapes, const ConvOperands& operands,
                                int device) = 0;
};

}  // namespace warpglass::gpu

extern "C" {
[[gnu::visibility("default")]] warpglass::gpu::BlasOffers* warpglassBlasOffers();
[[gnu::visibility("default")]] warpglass::gpu::DnnOffers* warpglassDnnOffers();
}
