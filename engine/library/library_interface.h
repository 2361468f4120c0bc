// What the libraries' modules offer. They are handed only values, pointers and a stream, and use nothing of the
// engine but its headers.
#pragma once

#include <driver_types.h>

#include <array>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "library/pattern_steps.h"

namespace warpglass::gpu {

/// A status other than success. `what()` is its name.
struct LibraryError : std::runtime_error {
  LibraryError(std::string function, const std::string& status, std::string explanation = {})
      : std::runtime_error(status), function(std::move(function)), explanation(std::move(explanation)) {}

  std::string function;     ///< Empty for the routine that was asked for.
  std::string explanation;  ///< The library's own words, if it has any.
};

struct BlasOperands {
  const std::byte *first = nullptr, *second = nullptr;
  std::byte* result = nullptr;
};

/// Keeps a handle for each device, and uses the current device's. Calls throw LibraryError.
class Blas {
 public:
  virtual ~Blas() = default;
  virtual std::string version() const = 0;
  virtual void call(const GemmCall& call, const BlasOperands& operands, int device, cudaStream_t stream) = 0;
  virtual void call(const GeamCall& call, const BlasOperands& operands, int device, cudaStream_t stream) = 0;
  virtual void call(const GemvCall& call, const BlasOperands& operands, int device, cudaStream_t stream) = 0;
};

/// The sizes in each descriptor. A pitfall makes them differ from the tensors'.
struct ConvShapes {
  using Shape = std::array<int, 4>;
  Shape x, filter, bias, y;
};

struct ConvMethod {
  ConvAlgorithm algorithm = ConvAlgorithm::ImplicitGemm;
  ConvMath math = ConvMath::Default;

  bool operator==(const ConvMethod&) const = default;
};

struct ConvOperands {
  const std::byte *x = nullptr, *filter = nullptr, *bias = nullptr;
  std::byte *y = nullptr, *workspace = nullptr;
  std::int64_t workspaceBytes = 0;
};

/// One convolution's descriptors. Calls throw LibraryError.
class DnnConvolution {
 public:
  virtual ~DnnConvolution() = default;
  /// The heuristic's order, best first, with those that it cannot run last.
  virtual std::vector<ConvMethod> rank() = 0;
  /// Throws for a method that cannot run this convolution.
  virtual std::int64_t workspaceBytes(const ConvMethod& method) = 0;
  virtual void forward(const ConvMethod& method, const ConvOperands& operands, cudaStream_t stream) = 0;
};

/// One call with its operands and descriptors, ready to be made again and again. Throws LibraryError.
class Routine {
 public:
  virtual ~Routine() = default;
  virtual std::int64_t workspaceBytes() const = 0;
  virtual void run(std::byte* workspace, cudaStream_t stream) = 0;
};

/// Keeps a handle for each device.
class Dnn {
 public:
  virtual ~Dnn() = default;
  virtual std::string version() const = 0;
  /// Needs no GPU.
  virtual std::unique_ptr<DnnConvolution> describe(const ConvCall& call, const ConvShapes& shapes, int device) = 0;
  virtual std::unique_ptr<Routine> prepare(const SoftmaxCall& call, const std::byte* in, std::byte* out,
                                           int device) = 0;
};

/// Works on the current device.
class Cub {
 public:
  virtual ~Cub() = default;
  virtual std::string version() const = 0;
  virtual std::unique_ptr<Routine> prepare(const CubCall& call, const std::byte* in, std::byte* out) = 0;
};

struct SpmvOperands {
  std::byte *starts = nullptr, *indices = nullptr, *values = nullptr, *x = nullptr, *y = nullptr;
};

/// Keeps a handle for each device.
class Sparse {
 public:
  virtual ~Sparse() = default;
  virtual std::string version() const = 0;
  virtual std::unique_ptr<Routine> prepare(const SpmvCall& call, const SpmvOperands& operands, int device) = 0;
};

}  // namespace warpglass::gpu

// Each module's one symbol. The object is never destroyed: at exit, destroying a handle would wait for the GPU.
extern "C" {
[[gnu::visibility("default")]] warpglass::gpu::Blas* warpglassBlas();
[[gnu::visibility("default")]] warpglass::gpu::Dnn* warpglassDnn();
[[gnu::visibility("default")]] warpglass::gpu::Cub* warpglassCub();
[[gnu::visibility("default")]] warpglass::gpu::Sparse* warpglassSparse();
}
