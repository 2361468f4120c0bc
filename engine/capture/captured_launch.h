// One kernel launch with all that it needs, as a value. A plan's step gives one, and so does a program's call.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "capture/code.h"
#include "capture/snapshot.h"
#include "simulator/device.h"
#include "warpglass/tensor.h"

namespace warpglass {

struct CapturedBuffer {
  std::uint64_t address = 0;
  TensorInfo description;  ///< No other buffer of the launch has its name. It may cover fewer than all the bytes.
  Snapshot before;
  Snapshot written;               ///< As sim::Allocation::written, before the launch.
  std::optional<Snapshot> after;  ///< Where the launch has run and was kept. A replay gives it too.
  sim::Allocation::Kind kind = sim::Allocation::Kind::Buffer;
  bool freed = false;
};

struct CapturedLaunch {
  std::shared_ptr<const Code> code;
  std::string entry;    ///< As the PTX names it.
  KernelSource source;  ///< The text that its lines count in, for views to show.
  LaunchInfo info;
  DeviceLimits limits;
  std::vector<std::byte> parameters;
  /// Every buffer that it might reach. A variable of its code that is not among them starts as it is declared.
  std::vector<CapturedBuffer> buffers;
  std::string output;       ///< The buffer that views open on; may be empty.
  bool onlyLaunch = false;  ///< No other is there to write what this one leaves unwritten.
  bool cooperative = false;
  std::int64_t heapBytes = sim::kDefaultHeapBytes;

  const LaunchShape& shape() const { return info.shape; }
  std::size_t bufferNamed(std::string_view name) const;  ///< Throws Refusal.
};

/// A variable, described as a tensor. One of unknown (null) or mixed type is taken for words.
TensorInfo tensorOfVariable(const std::string& name, const SourceType* type, std::int64_t bytes);

/// Names its elements in findings as the tensor does.
sim::Allocation allocationOf(const TensorInfo& tensor, std::span<std::byte> bytes);

}  // namespace warpglass
