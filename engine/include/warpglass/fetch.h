// Fetching NVIDIA's compiler for a user who has no toolkit, and no right to install one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "warpglass/context.h"

namespace warpglass {

/// What this computer lacks.
struct Shortfall {
  enum class Compiler {
    Complete,
    Partial,  ///< Kernels compile, but estimates or whole programs need more.
    Missing
  };
  Compiler compiler = Compiler::Complete;
  std::vector<Text> fromSystem;  ///< A sentence for each program that is not fetched, with what needs it.
};
Shortfall findShortfall();
bool canCompileKernels();  ///< Quicker than findShortfall.

struct Download {
  struct Package {
    std::string path;  ///< In the channel, to a .conda file.
    std::int64_t bytes = 0;
    std::string sha256;
  };
  std::string channel;  ///< A URL.
  std::vector<Package> packages;
  std::filesystem::path folder;  ///< Replaced as a whole.

  std::int64_t bytes() const;
  /// What would be fetched, from where, to where and under which licence, for the user to agree to.
  Text offer() const;
};

/// From conda-forge, or the copy of it that WARPGLASS_MIRROR names. Throws Refusal where there is none to fetch.
Download compilerDownload();

/// Only for a user who agreed. Nothing is unpacked before its size and checksum are those listed, and the folder
/// appears whole or stays as it was. Reports the fraction of all bytes, with a note. Throws Refusal and Stopped.
void fetch(const Download& download, const Context& context);

}  // namespace warpglass
