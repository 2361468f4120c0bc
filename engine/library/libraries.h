// cuBLAS, cuDNN, cuRAND and cuSPARSE as one program sees them, computed on the CPU.
#pragma once

#include <memory>

#include "library/caller.h"

namespace warpglass::library {

struct Answer {
  enum class Kind {
    Success,
    Failure,       ///< The library turns the call down.
    NotSupported,  ///< It says "not supported", as the real one does: programs try things that way.
    Lacking,       ///< The real one would do it, and this one cannot.
  };

  Kind kind = Kind::Success;
  std::uint64_t returned = 0;  ///< A status, a number or an address. Send as many of its low bytes as are asked for.
  std::string status;          ///< "CUBLAS_STATUS_INVALID_VALUE"
  Text why;                    ///< Unless it succeeded: the rule that it broke, with its numbers, or what is lacking.
};

class Libraries {
 public:
  Libraries();
  ~Libraries();

  /// By its prefix, whether or not it is answered.
  static bool owns(std::string_view function);
  /// As programs spell it: cublasSgemm for cublasSgemm_v2.
  static std::string_view spelt(std::string_view function);

  /// The arguments lie side by side with no padding.
  Answer call(std::string_view function, std::span<const std::byte> arguments, Caller& caller);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace warpglass::library
