// The layout of the shadow toolkit, which its two halves share: the one that makes it, and its nvcc.
#pragma once

namespace warpglass::program {

/// NVIDIA's own nvcc, beside the script that takes its name. It reads the shadow's nvcc.profile.
constexpr const char* kRealCompiler = "bin/nvcc.real";
constexpr const char* kShadowLibraries = "lib64";

}  // namespace warpglass::program
