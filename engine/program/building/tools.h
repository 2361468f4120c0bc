// What whole programs are built with.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/host_compiler.h"

namespace warpglass::program {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

inline Words& operator+=(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}
inline Words operator+(Words words, const Words& more) { return std::move(words += more); }

constexpr const char* kStandInFile = "libwarpglass_stand_in.so";
fs::path findStandIn();  ///< Throws Refusal.

/// As -l names them. Each may also be followed by _static.
inline constexpr std::array kNvidiaLibraries{
    "cudart",  "cublas",    "cublasLt", "cudnn", "curand", "cufft",     "cufftw", "cusolver", "cusparse", "cuda",
    "nvrtc",   "nvJitLink", "nvjpeg",   "nccl",  "cupti",  "nvidia-ml", "cufile", "nppc",     "nppial",   "nppicc",
    "nppidei", "nppif",     "nppig",    "nppim", "nppist", "nppisu",    "nppitc", "npps",     "culibos",  "nvToolsExt"};
bool isNvidiaLibrary(std::string_view name);
/// Those of them that the toolkit has, to link against.
std::vector<fs::path> findNvidiaLibraries();

struct Toolkit {
  fs::path root, nvcc, headers;
  HostCompiler host;

  static Toolkit find();  ///< Throws Refusal.

  /// All of it that compiling, linking and running read.
  std::vector<fs::path> folders() const;
  /// A cuda_runtime.h that adds what CUDA 12 had. It needs kCuda12HeaderName beside it.
  std::string runtimeHeader() const;
};

bool liesIn(const fs::path& path, const fs::path& folder);  ///< By their spelling, which must be normal.
/// Whether it belongs to the system or to a toolkit, and so not to the user.
bool isSystemFile(const fs::path& path);

}  // namespace warpglass::program
