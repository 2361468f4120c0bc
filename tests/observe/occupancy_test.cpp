#include "warpglass/occupancy.h"

#include "gpu/loaded_code.h"
#include "observe/subjects.h"
#include "operations/planner.h"
#include "plan/workload.h"
#include "run/preparation.h"
#include "warpglass/catalog.h"

namespace warpglass::testing {
namespace {

TEST(Occupancy, EachResourceCanBeTheLimit) {
  const auto onH100 = [](std::int64_t threads, int registers, std::int64_t sharedBytes) {
    const Occupancy occupancy = occupancyOf({{1}, {threads}, sharedBytes}, {registers}, {});
    return std::pair(occupancy.blocksPerMultiprocessor, occupancy.limit);
  };
  EXPECT_EQ(onH100(256, 16, 0), std::pair(8, OccupancyLimit::Warps));
  EXPECT_EQ(onH100(256, 128, 0), std::pair(2, OccupancyLimit::Registers));
  EXPECT_EQ(onH100(256, 16, 100 << 10), std::pair(2, OccupancyLimit::SharedMemory));
  EXPECT_EQ(onH100(32, 16, 0), std::pair(32, OccupancyLimit::Blocks));
  EXPECT_EQ(onH100(1024, 128, 0).first, 0);
}

TEST(Occupancy, EveryKnownCardHoldsABuiltInKernel) {
  for (const Card& card : knownCards()) {
    const LaunchInfo launch =
        engine().ask(CompileFor{{product("tiled", 64, 64, 64)}, card.limits.computeCapability}, {});
    EXPECT_EQ(launch.resources.staticSharedBytes, 2048) << card.name;
    EXPECT_GE(occupancyOf(launch.shape, launch.resources, card.limits).fraction, 0.5) << card.name;
  }
}

/// At the launch's own block size, and at every other whole number of warps.
void expectTheRuntimesOccupancy(const KernelStep& step, const CompiledKernel& compiled, const DeviceInfo& device) {
  const gpu::LoadedCode code(compiled);
  const void* kernel = code.kernel(compiled.loweredName, device);
  cudaFuncAttributes attributes{};
  ASSERT_EQ(cudaFuncGetAttributes(&attributes, kernel), cudaSuccess);
  EXPECT_EQ(compiled.resources.registers, attributes.numRegs);
  std::vector<std::int64_t> sizes{step.shape.block.volume()};
  for (int threads = kWarpSize; threads <= attributes.maxThreadsPerBlock; threads += kWarpSize)
    sizes.push_back(threads);
  for (const std::int64_t threads : sizes) {
    int blocks = -1;
    ASSERT_EQ(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, int(threads), step.shape.sharedBytes),
              cudaSuccess);
    EXPECT_EQ(occupancyOf({{1}, {threads}, step.shape.sharedBytes}, compiled.resources, device.limits)
                  .blocksPerMultiprocessor,
              blocks)
        << compiled.name << " with " << threads << " threads";
  }
}

std::vector<KernelStep> builtInKernels(const DeviceInfo& device) {
  std::vector<KernelStep> kernels;
  for (const OperationInfo& operation : catalog()) {
    for (const ImplementationInfo& implementation : operation.implementations) {
      if (implementation.library != Library::None || !whyUnavailable(implementation, device).empty()) continue;
      Experiment experiment{operation.name, implementation.name};
      if (implementation.types.size() > 1 && !whyUnavailable(implementation, DataType::F32).empty()) {
        experiment.parameters[kTypeParameter] = std::string(nameOf(implementation.types.front()));
      }
      Plan plan;
      EXPECT_NO_THROW(plan = planOperation(experiment, device)) << operation.name << " " << implementation.name;
      for (const Step& step : plan.steps) {
        if (const auto* kernel = std::get_if<KernelStep>(&step.action)) kernels.push_back(*kernel);
      }
    }
  }
  return kernels;
}

TEST(Occupancy, TheSharedMemoryAndBlockOfEveryBuiltInKernelFitAnH100) {
  const std::vector<KernelStep> kernels =
      builtInKernels({.kind = DeviceKind::Gpu, .memoryBytes = std::int64_t{80} << 30});
  EXPECT_GT(kernels.size(), 40);
  for (const KernelStep& kernel : kernels) {
    EXPECT_GT(occupancyOf(kernel.shape, {.registers = 32}, {}).blocksPerMultiprocessor, 0) << kernel.source.fileName;
  }
}

TEST(Occupancy, AgreesWithTheCudaRuntimeForEveryBuiltInKernel) {
  SKIP_WITHOUT_GPU();
  const DeviceInfo device = resolveDevice({});
  for (const KernelStep& kernel : builtInKernels(device)) {
    SCOPED_TRACE(kernel.source.fileName);
    const CompileOptions options{.computeCapability = device.limits.computeCapability,
                                 .needsHopper = kernel.needsHopper};
    expectTheRuntimesOccupancy(kernel, *compile(kernel.source, options, {}), device);
  }
}

}  // namespace
}  // namespace warpglass::testing
