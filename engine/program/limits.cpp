#include "program/limits.h"

#include <unistd.h>

#include <algorithm>

#include "core/sandbox.h"

namespace warpglass::program {
namespace {

std::int64_t halfOfMemory() { return std::int64_t{::sysconf(_SC_PHYS_PAGES)} * ::sysconf(_SC_PAGESIZE) / 2; }
std::int64_t confinedMemory() { return std::min(std::int64_t{4} << 30, halfOfMemory()); }

}  // namespace

ProgramLimits programsLimits(bool confined) {
  if (!confined) return {{.memoryBytes = halfOfMemory(), .processes = 256, .threads = 8192}, 64 << 20, halfOfMemory()};
  return {{.seconds = 300,
           .memoryBytes = confinedMemory(),
           .fileBytes = Sandbox::kScratchBytes,
           .processes = 64,
           .threads = 2048},
          8 << 20,
          confinedMemory()};
}

ProcessLimits compilersLimits(bool confined) {
  if (!confined) return {.memoryBytes = halfOfMemory()};
  return {
      .seconds = 600, .processorSeconds = 120, .memoryBytes = confinedMemory(), .fileBytes = Sandbox::kScratchBytes};
}

}  // namespace warpglass::program
