// The simulator as a device.
#pragma once

#include <memory>

#include "plan/session.h"

namespace warpglass {

DeviceInfo simulatorDevice(const Card& card = knownCards().front());

/// The workload must outlive the session. It may have been planned for a GPU.
std::unique_ptr<Session> openSimulatorSession(const Workload& workload);

}  // namespace warpglass
