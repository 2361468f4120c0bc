// What the tracer, inside a program on a GPU, tells the engine. Both run on one machine, so it goes as it lies in
// memory.
#pragma once

#include <array>
#include <cstdint>

namespace warpglass::tracer {

constexpr const char* kSocketVariable = "WARPGLASS_SOCKET";
constexpr std::uint32_t kMaxNameBytes = 4096;

/// Followed by its name: a function of the runtime's, or a kernel as the compiler spells it.
struct Event {
  enum class Kind : std::uint32_t {
    Call,
    Kernel,    ///< That ran on the device, for the call of the same correlation.
    Transfer,  ///< Likewise a copy or a memset.
    Signal,    ///< A fatal one.
    Trouble,   ///< CUPTI would not start. The name says why.
  };
  Kind kind = Kind::Call;
  std::uint32_t nameBytes = 0;
  std::uint32_t correlation = 0;  ///< It grows from one call to the next.
  std::int32_t status = 0;
  std::uint32_t thread = 0;
  std::uint32_t byLibrary = 0;  ///< cuBLAS or its like made the call, and not the program.
  std::uint32_t hasStream = 0, stream = 0, defaultStream = 0;
  std::uint64_t startNs = 0, endNs = 0;

  std::uint64_t to = 0, from = 0, bytes = 0,
                pitchBytes = 0;  ///< `to` is also what was allocated or freed, or the event.
  std::array<std::int32_t, 3> grid{}, block{};
  std::int32_t registers = 0, sharedBytes = 0, staticSharedBytes = 0, localBytes = 0;

  /// Instructions in the executable, from the innermost on, and from its start. Unused ones are 0.
  std::array<std::uint32_t, 24> frames{};
};

}  // namespace warpglass::tracer
