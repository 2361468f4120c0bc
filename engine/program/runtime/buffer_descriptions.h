// A program's buffers are untyped bytes. The kernel that takes them says what they are.
#pragma once

#include "capture/captured_launch.h"
#include "program/runtime/launch_findings.h"

namespace warpglass::runtime {

/// Names and types the launch's buffers after the kernel's parameters, and shapes them by their pitch or by the launch.
/// The story's buffers, which are the first of the launch's, get the same names. Without `info` they are words.
void describeBuffers(CapturedLaunch& launch, LaunchStory& story, const DebugInfo* info);

}  // namespace warpglass::runtime
