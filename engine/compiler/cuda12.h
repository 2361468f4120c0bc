// The header that lets code written for CUDA 12 compile under 13.
#pragma once

#include <string_view>

namespace warpglass {

constexpr std::string_view kCuda12HeaderName = "warpglass_cuda12.h";

/// The text of headers/warpglass_cuda12.h. Include it first, in nvcc, NVRTC or a host compiler; for C it is empty.
std::string_view cuda12Header();

}  // namespace warpglass
