#include <gmock/gmock.h>

#include "simulator/scratch_kernel.h"
#include "simulator/texture.h"

namespace warpglass::testing {
namespace {

using ::testing::ElementsAre;
using Mode = sim::Texture::AddressMode;
using Point = std::array<float, 4>;

constexpr const char* kFetches = R"(
#define FETCH(name, value) extern "C" __global__ void name(unsigned long long t, float4* points) { \
  float4& p = points[threadIdx.x]; p = value; }
FETCH(line, tex1D<float4>(t, p.x))
FETCH(plane, tex2D<float4>(t, p.x, p.y))
FETCH(volume, tex3D<float4>(t, p.x, p.y, p.z))
FETCH(layered, tex1DLayered<float4>(t, p.x, int(p.y)))
FETCH(cube, texCubemap<float4>(t, p.x, p.y, p.z))
FETCH(indexed, tex1Dfetch<float4>(t, int(p.x)))
FETCH(gathered, tex2Dgather<float4>(t, p.x, p.y, 0))
FETCH(level, tex1DLod<float4>(t, p.x, p.y))
FETCH(clamped, float4{surf2Dread<float>(t, int(p.x), int(p.y), cudaBoundaryModeClamp)})
FETCH(zeroed, float4{surf2Dread<float>(t, int(p.x), int(p.y), cudaBoundaryModeZero)})
FETCH(stored, (surf2Dwrite(p.z, t, int(p.x), int(p.y)), float4{surf2Dread<float>(t, int(p.x), int(p.y))}))
)";

/// An array with one channel, and an object over it.
template <class T>
struct TextureOf {
  TextureOf(std::vector<T> values, const Dim3& extent) : values(std::move(values)) {
    object.levels[0] = {device.map({"array", std::as_writable_bytes(std::span(this->values))}), extent.x, extent.y,
                        extent.z, extent.x * std::int64_t{sizeof(T)}};
    object.channelBytes = sizeof(T);
    object.border = {7, 8, 9, 10};
    handle = device.map({"texture", std::as_writable_bytes(std::span(&object, 1))});
  }

  std::vector<Point> whole(const char* entry, std::vector<Point> points) {
    static const ScratchKernel kernels(kFetches, Build::Optimised, "line");
    const std::array parameters{handle, device.map({"points", std::as_writable_bytes(std::span(points))})};
    outcome = sim::launch(kernels.module(), kernels.module().entry(entry), {{1}, {std::ssize(points)}},
                          std::as_bytes(std::span(parameters)), device);
    return points;
  }

  std::vector<float> first(const char* entry, std::vector<Point> points) {
    std::vector<float> firsts;
    for (const Point& point : whole(entry, std::move(points))) firsts.push_back(point[0]);
    return firsts;
  }

  std::vector<T> values;
  sim::Device device;
  sim::Texture object;
  std::uint64_t handle = 0;
  sim::Outcome outcome;
};

TEST(Surfaces, CountBytesAndTreatTheirEdgesAsAsked) {
  TextureOf<float> surface({0, 1, 2, 3, 4, 5}, {3, 2});
  EXPECT_THAT(surface.first("clamped", {{-4, 5}, {8, 5}, {40, 5}}), ElementsAre(3, 5, 5));
  EXPECT_THAT(surface.first("zeroed", {{-4, 1}, {8, 1}, {12, 1}}), ElementsAre(0, 5, 0));
  EXPECT_THAT(surface.first("stored", {{4, 1, 9}}), ElementsAre(9));
  EXPECT_EQ(surface.values[4], 9);
  surface.first("stored", {{400, 0, 9}});
  EXPECT_EQ(surface.outcome.findings.at(0).kind, FindingKind::OutOfBounds);
  EXPECT_EQ(surface.outcome.fault, sim::Fault::IllegalAddress);
}

TEST(Textures, ThatWereDestroyedAreAFinding) {
  TextureOf<float> texture({1}, {1});
  EXPECT_THAT(texture.first("line", {{0}}), ElementsAre(1));
  texture.device.release(texture.handle);
  texture.first("line", {{0}});
  EXPECT_EQ(texture.outcome.findings.at(0).kind, FindingKind::DeviceFault);
}

}  // namespace
}  // namespace warpglass::testing
