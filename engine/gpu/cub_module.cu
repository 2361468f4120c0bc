// The only code that calls CUB. It is all templates, so nvcc compiles the few that the catalog needs.
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/version.cuh>

#include "library/library_interface.h"

namespace warpglass::gpu {
namespace {

class CubRoutine final : public Routine {
 public:
  CubRoutine(const CubCall& call, const std::byte* in, std::byte* out) : call_(call), in_(in), out_(out) {
    dispatch(nullptr, nullptr);  // With no workspace, CUB only says how much it needs.
  }

  std::int64_t workspaceBytes() const override { return static_cast<std::int64_t>(bytes_); }
  void run(std::byte* workspace, cudaStream_t stream) override { dispatch(workspace, stream); }

 private:
  template <class T>
  cudaError_t addUp(void* workspace, cudaStream_t stream) {
    const auto* in = reinterpret_cast<const T*>(in_);
    auto* out = reinterpret_cast<T*>(out_);
    if (call_.algorithm == CubCall::Algorithm::Sum)
      return cub::DeviceReduce::Sum(workspace, bytes_, in, out, call_.n, stream);
    if (call_.algorithm == CubCall::Algorithm::InclusiveSum)
      return cub::DeviceScan::InclusiveSum(workspace, bytes_, in, out, call_.n, stream);
    return cub::DeviceScan::ExclusiveSum(workspace, bytes_, in, out, call_.n, stream);
  }

  cudaError_t count(void* workspace, cudaStream_t stream) {
    return cub::DeviceHistogram::HistogramEven(workspace, bytes_, reinterpret_cast<const int*>(in_),
                                               reinterpret_cast<int*>(out_), call_.bins + 1, 0, call_.bins, call_.n,
                                               stream);
  }

  void dispatch(void* workspace, cudaStream_t stream) {
    const cudaError_t status = call_.algorithm == CubCall::Algorithm::Histogram ? count(workspace, stream)
                               : call_.type == DataType::F32                    ? addUp<float>(workspace, stream)
                               : call_.type == DataType::F64                    ? addUp<double>(workspace, stream)
                                                                                : addUp<unsigned>(workspace, stream);
    if (status != cudaSuccess) throw LibraryError("", cudaGetErrorName(status), cudaGetErrorString(status));
  }

  CubCall call_;
  const std::byte* in_;
  std::byte* out_;
  std::size_t bytes_ = 0;
};

class CubLibrary final : public Cub {
 public:
  std::string version() const override {
    return std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION) + "." +
           std::to_string(CUB_SUBMINOR_VERSION);
  }

  std::unique_ptr<Routine> prepare(const CubCall& call, const std::byte* in, std::byte* out) override {
    return std::make_unique<CubRoutine>(call, in, out);
  }
};

}  // namespace
}  // namespace warpglass::gpu

warpglass::gpu::Cub* warpglassCub() {
  static auto* const cub = new warpglass::gpu::CubLibrary;
  return cub;
}
