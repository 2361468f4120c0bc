// An experiment made concrete: its tensors, and the steps that either device carries out.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "check/reference.h"
#include "library/pattern_steps.h"
#include "warpglass/requests.h"

namespace warpglass {

struct Scalar {
  DataType type = DataType::I32;
  std::uint64_t bits = 0;  ///< Its bytes are the low ones.

  static Scalar of(DataType type, double value);
};

/// A struct passed by value.
struct Aggregate {
  struct Field {
    std::int64_t offsetBytes = 0;
    std::variant<Scalar, Pointer> value;
  };
  std::string typeName;
  std::int64_t sizeBytes = 0;
  std::vector<Field> fields;
};

/// A tiled CUtensorMap for Hopper's bulk copies. Axes go innermost first.
struct TensorMap {
  Pointer base;
  std::vector<std::int64_t> sizes, box;
  std::vector<std::int64_t> stridesBytes;    ///< Of all axes but the first.
  std::vector<std::int64_t> elementStrides;  ///< Empty for ones.
  int swizzleBytes = 0;
};

struct Argument {
  std::string name;
  std::variant<Scalar, Pointer, Aggregate, TensorMap> value;
};

/// An argument's bytes, given each tensor's address on the device. Not for a tensor map, which the driver encodes.
std::vector<std::byte> bytesOf(const Argument& argument, std::span<const std::uint64_t> addresses);

struct KernelStep {
  KernelSource source;
  LaunchShape shape;
  std::vector<Argument> arguments;
  /// Variables of the kernel's file that the host sets first. A tensor with Placement::Symbol needs no entry: it *is*
  /// the variable of its name, set before the launch unless it is an Output, and read back if it is written.
  std::vector<Argument> symbols;
  bool fuseMultiplyAdd = true;
  bool needsHopper = false;  ///< Compiled for sm_90a.
};

/// Part of a tensor, copied inside the timed work. The simulator has nothing to do for it.
struct CopyStep {
  enum class Direction { Upload, Download };
  Direction direction = Direction::Upload;
  Pointer start;
  std::int64_t bytes = 0;
  bool pinned = false;
};

struct Step {
  std::variant<KernelStep, CopyStep, GemmCall, GeamCall, GemvCall, ConvCall, CubCall, SoftmaxCall, SpmvCall> action;
  int stream = 0;  ///< Steps of one stream run in order; streams may overlap.
};

/// What the default launch is meant to cover, for explaining one that falls short. Pictures never come from this.
struct Coverage {
  struct Extent {
    std::int64_t needed = 1, perBlock = 1;
    std::optional<int> outputAxis;  ///< The output's axis that this axis of the grid runs along, if it is just one.
  };
  std::vector<Extent> axes;  ///< x, then y, then z.
};

/// The values of an input that must have a structure, such as a sparse matrix's columns.
struct Recipe {
  /// Gives the elements from `firstIndex` on, and may read the tensors that come before its own.
  std::function<void(const Inputs& earlier, std::int64_t firstIndex, std::span<double> values)> make;
  /// Lines of C++ that put the same into a host program's `h_NAME`. Without any, the program lists the values,
  /// and `make` gets no earlier tensors.
  std::vector<std::string> hostCode;
  bool isRandom = false;  ///< Those lines call `randomBits`.
};

struct Plan {
  Experiment experiment;  ///< With the implementation and the parameters' defaults filled in.
  DeviceInfo device;
  std::vector<TensorInfo> tensors;
  std::map<std::string, Fill> fills;      ///< By tensor. One without a fill starts poisoned.
  std::map<std::string, Recipe> recipes;  ///< By tensor. Each takes the place of that tensor's fill.
  std::string output;                     ///< The tensor that views open on.
  std::vector<Step> steps;
  std::size_t mainStep = 0;  ///< The one that --grid and --block shape.
  std::vector<Expectation> expectations;
  Accuracy accuracy;
  Work work;
  Details details;
  std::vector<Text> notes;

  std::optional<Coverage> coverage;  ///< None where any grid will do.
  Text whyBlockIsFixed;
  std::vector<LaunchNote> launchNotes;
  bool suspect = false;   ///< The user's text or a † kernel: its debug build is searched for races and the like.
  bool slow = false;      ///< A GPU may take seconds over it, as with one thread on a huge input.
  bool searches = false;  ///< A library's call is to be the fastest of the ways that it offers.

  const KernelStep* mainKernel() const;
  KernelStep* mainKernel();
  std::size_t tensorIndex(std::string_view name) const;  ///< Throws Refusal.
  Pointer pointerTo(std::string_view name, std::int64_t offsetBytes = 0) const {
    return {tensorIndex(name), offsetBytes};
  }
};

}  // namespace warpglass
