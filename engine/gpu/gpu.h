// The real GPU.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "plan/session.h"

namespace warpglass::gpu {

struct Survey {
  std::vector<DeviceInfo> devices;
  Text whyNone;
  std::map<int, Text> unfit;  ///< By ordinal: why each of the other cards cannot be used.

  /// `gpu:N` is CUDA's ordinal, and `auto` and `gpu` take the first card that can be used. Throws Refusal.
  const DeviceInfo& gpuFor(const DeviceChoice& choice) const;
};

/// Looks once, and remembers.
const Survey& survey();
/// The driver, cuBLAS and cuDNN.
std::vector<Component> components();

/// A kernel faulted or outlasted its time, and this process can use the GPU no more. The checked launch reports that
/// as a finding; later launches throw it.
class DeviceLost : public Refusal {
 public:
  explicit DeviceLost(Finding finding) : Refusal(finding.message), finding_(std::move(finding)) {}
  const Finding& finding() const { return finding_; }

 private:
  Finding finding_;
};

/// The workload must outlive the session.
std::unique_ptr<Session> openSession(const Workload& workload);

Roofs measureRoofs(const DeviceInfo& device, const Context& context);

}  // namespace warpglass::gpu
