// One file from the network, known in advance to the last byte.
#pragma once

#include <functional>

#include "warpglass/fetch.h"

namespace warpglass {

/// Calls `onBytes` with how many have come, several times a second; that may throw, which ends the download.
/// Throws Refusal, also for a file that is not the one listed.
void downloadVerified(const std::string& channel, const Download::Package& package, const std::filesystem::path& file,
                      const std::function<void(std::int64_t)>& onBytes);

}  // namespace warpglass
