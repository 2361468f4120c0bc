// Races between streams, and between the host and work that it has not waited for.
#pragma once

#include <optional>

#include "program/runtime/buffer.h"
#include "warpglass/finding.h"

namespace warpglass::runtime {

/// Of the unfinished work on a buffer, races are looked for with the latest so many pieces.
constexpr std::size_t kMaxPendingUses = 256;

/// Adds a use to the buffer's pending ones, and gives the race with one of those if there is any.
std::optional<Finding> noteUse(Buffer& buffer, PendingUse use, const Past& past);

std::optional<Finding> raceWithHost(const Buffer& buffer, Stretch stretch, bool hostWrites, const SourceLine& place);

void forgetFinishedUses(Buffer& buffer);

}  // namespace warpglass::runtime
