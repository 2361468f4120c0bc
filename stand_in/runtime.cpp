// The CUDA runtime's functions. All but those that carry a launch's configuration are the engine's to answer.
#define CUDA_ENABLE_DEPRECATED

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <utility>

#include "compiler_interface.h"
#include "forward.h"

namespace warpglass::stand_in {
namespace {

/// What stood between <<< and >>>, and where. By the time of the launch itself, the stack shows nvcc's stub instead.
struct Configuration {
  uint3 grid, block;
  size_t sharedBytes;
  cudaStream_t stream;
  Stack stack;
};

/// A launch's arguments may call functions that launch.
constexpr int kMaxConfigurations = 4;
thread_local Configuration configurations[kMaxConfigurations];
thread_local int configurationCount = 0;
thread_local const Stack* launchedFrom = nullptr;

}  // namespace

bool forward(std::string_view name, std::span<const std::byte> arguments, std::span<std::byte> result) {
  const bool registers = name.starts_with("__cudaRegister") || name.starts_with("__cudaUnregister");
  if (name == "__cudaRegisterFatBinary") announceCode();
  Stack stack;
  stack.size = 0;
  if (launchedFrom) {
    stack = *std::exchange(launchedFrom, nullptr);
  } else if (!registers) {
    stack.capture();
  }
  if (ask(wire::Message::Kind::Call, name, stack, arguments, result)) return true;
  static std::atomic_flag said;
  if (!registers && !said.test_and_set()) {
    std::fprintf(stderr,
                 "This program was built for Warpglass's simulator, so its CUDA calls fail here. Run it with: "
                 "warpglass-cli exec %s\n",
                 program_invocation_name);
  }
  return false;
}

int statusWithoutEngine(std::string_view name) {
  constexpr int kLibraryNotInitialised = 1;
  return name.starts_with("cuda") || name.starts_with("__cuda") ? cudaErrorInsufficientDriver : kLibraryNotInitialised;
}

#pragma GCC visibility push(default)
extern "C" {

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream) {
  if (configurationCount == kMaxConfigurations) return 1;
  Configuration& configuration = configurations[configurationCount++];
  configuration.grid = grid;
  configuration.block = block;
  configuration.sharedBytes = sharedBytes;
  configuration.stream = stream;
  configuration.stack.capture();
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* sharedBytes, cudaStream_t* stream) {
  if (configurationCount == 0) return cudaErrorMissingConfiguration;
  const Configuration& configuration = configurations[--configurationCount];
  *grid = configuration.grid;
  *block = configuration.block;
  *sharedBytes = configuration.sharedBytes;
  *stream = configuration.stream;
  launchedFrom = &configuration.stack;
  return cudaSuccess;
}

cudaError_t __cudaGetKernel(cudaKernel_t* kernel, const void* function) {
  *kernel = static_cast<cudaKernel_t>(const_cast<void*>(function));
  return cudaSuccess;
}

/// For the stubs of the libraries that have no stand-in.
int warpglassUnsupported(const char* name) {
  int status = 0;
  return forward(name, {}, std::as_writable_bytes(std::span(&status, 1))) ? status : statusWithoutEngine(name);
}
}
#pragma GCC visibility pop

}  // namespace warpglass::stand_in

#include "cudart_exports.inc"
