// What cuBLAS, cuDNN, cuRAND and cuSPARSE need of the program that calls them, and of its device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "core/arithmetic.h"
#include "warpglass/context.h"
#include "warpglass/data_type.h"

namespace warpglass::library {

/// A pointer or a handle of the program's. The engine never follows it.
using Address = std::uint64_t;

/// Device memory that a call works on: `rows` runs of `rowBytes`, each `pitchBytes` after the last. None is 0.
struct Operand {
  enum class Use {
    Read,
    Write,
    Update,
    ReadPart,  ///< As for one triangle of a matrix: the rest need not have been set.
    UpdatePart,
  };

  std::string name;  ///< The parameter's: "A", "Barray[3]".
  Use use = Use::Read;
  Address address = 0;
  std::int64_t elementBytes = 1;
  std::int64_t rowBytes = 0, rows = 1, pitchBytes = 0;
  Text shape;  ///< What the size follows from: "3 × 4 with lda = 3".

  std::int64_t spanBytes() const { return saturatingProduct({rows - 1, pitchBytes}) + rowBytes; }
};

class Device {
 public:
  virtual ~Device() = default;
  /// The bytes at the operand's address. Unless they are aligned and all within one live allocation, it reports that
  /// and throws, which ends the work.
  virtual std::byte* reach(const Operand& operand) = 0;
  virtual const Context& context() const = 0;
  /// For the call's time, where arithmetic may outweigh its operands. `type` is that of the factors.
  virtual void noteMultiplyAdds(double count, DataType type) = 0;
};

/// Holds all that it needs by value: a graph may run it much later, and many times.
using Work = std::function<void(Device&)>;

/// As cudaMemcpy2D takes it.
struct Copy {
  enum class Direction { ToDevice, ToHost };

  Direction direction = Direction::ToDevice;
  Address to = 0, from = 0;
  std::int64_t toPitchBytes = 0, fromPitchBytes = 0, rowBytes = 0, rows = 0;
  Address stream = 0;
  bool waits = true;
};

/// What a Caller throws where it cannot reach the host's memory. The library would have crashed the program.
struct Unreachable {};

class Caller {
 public:
  virtual ~Caller() = default;

  /// The host's memory. These throw Unreachable.
  virtual void read(Address from, std::span<std::byte> bytes) = 0;
  virtual void write(Address to, std::span<const std::byte> bytes) = 0;
  /// A copy of the text in the program, which ends in a 0 and lasts.
  virtual Address keep(std::string_view text) = 0;
  virtual void print(std::string_view text) = 0;  ///< On its standard output.

  /// False if the stream is none, or the device has faulted.
  virtual bool enqueue(Address stream, Work work) = 0;
  /// Until the stream's work is done. False if it failed, or the stream is being captured.
  virtual bool wait(Address stream) = 0;
  virtual bool copy(const Copy& copy) = 0;
};

}  // namespace warpglass::library
