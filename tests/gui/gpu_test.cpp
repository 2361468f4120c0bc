// The window on a real GPU.
#include "gui/window_test.h"

namespace warpglass::testing {
namespace {

using GpuWindow = WindowTest;

TEST_F(GpuWindow, SurvivesAnIllegalAddressAndThenRunsCublas) {
  SKIP_WITHOUT_GPU();
  const DeviceChoice gpu{DeviceChoice::Kind::Gpu};
  const UserKernel wild{.source = {"wild.cu", "__global__ void wild(float* out) { out[size_t(1) << 40] = 1; }"},
                        .arguments = {{"out", "f32[32]"}}};
  const Result faulted =
      run({.grid = Dim3{1}, .block = Dim3{32}, .code = wild, .device = gpu, .inspect = Inspect::Off});
  EXPECT_TRUE(findingOf(faulted, FindingKind::DeviceFault));
  EXPECT_THAT(visibleText(), ::testing::HasSubstr("cudaErrorIllegalAddress"));

  const Result product = run({.operation = "matmul", .implementation = "cublas", .device = gpu});
  EXPECT_EQ(product.verdict, Verdict::Pass);
  EXPECT_TRUE(product.device.isGpu());
  ASSERT_EQ(workspace().history().size(), 2);
  EXPECT_EQ(workspace().history().front().asked.kernel(), wild);
}

}  // namespace
}  // namespace warpglass::testing
