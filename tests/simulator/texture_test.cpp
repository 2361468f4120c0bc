#include <gmock/gmock.h>

#include "simulator/scratch_kernel.h"
#include "simulator/texture.h"

namespace warpglass::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatEq;
using ::testing::Pointwise;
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

const std::vector<Point> kScattered{
    {0.734375F, 0.8671875F, 1.00390625F}, {1.203125F, 0.546875F, 0.8671875F}, {1.2734375F, 1.0546875F, 0.515625F}};

// This test and the next two expect what a GPU gave.
TEST(Textures, FilterWithWeightsOfEightBits) {
  TextureOf<float> ramp({0, 256}, {2});
  ramp.object.filters = true;
  EXPECT_THAT(ramp.first("line", {{0.5F}, {0.5F + 1.0F / 1024}, {0.5F + 2.0F / 1024}, {0.5F + 6.0F / 1024}}),
              ElementsAre(0, 0, 1, 2));
  const std::array<std::vector<float>, 8> weights{
      {{61, 46, 25}, {19, 109, 87}, {36, 2, 32}, {11, 5, 108}, {63, 27, 0}, {19, 63, 1}, {36, 1, 1}, {11, 3, 2}}};
  for (std::size_t corner = 0; corner < weights.size(); ++corner) {
    TextureOf<float> box(std::vector<float>(8), {2, 2, 2});
    box.values[corner] = 256;
    box.object.filters = true;
    EXPECT_EQ(box.first("volume", kScattered), weights[corner]) << corner;
  }
}

TEST(Textures, RoundFilteredValuesAsTheirTypeHasIt) {
  using enum sim::Texture::Channel;
  const auto expect = []<class T>(std::vector<T> values, sim::Texture::Channel channel,
                                  const std::vector<float>& expected) {
    TextureOf<T> plane(std::move(values), {2, 2});
    plane.object.channel = channel;
    plane.object.filters = true;
    plane.object.normalisedValues = channel != Float;
    EXPECT_THAT(plane.first("plane", kScattered), Pointwise(FloatEq(), expected));
  };
  expect(std::vector{1.1F, -2.7F, 33.3F, .004F}, Float, {9.49800014F, -0.984250069F, 3.34781241F});
  expect(std::vector<std::uint8_t>{3, 200, 77, 255}, Unsigned, {0.292988479F, 0.566231787F, 0.73823148F});
  expect(std::vector<std::int8_t>{-128, 100, -7, 127}, Signed, {-0.300881982F, 0.275948375F, 0.591113031F});
  expect(std::vector<std::uint16_t>{3, 60000, 777, 65535}, Unsigned, {0.225192651F, 0.646570563F, 0.745891511F});

  TextureOf<std::uint16_t> halves({0x3c66, 0xc166, 0x5029, 0x1c19}, {2, 2});
  halves.object.filters = true;
  // The second sum is all but a tie, and the hardware's goes the other way.
  EXPECT_THAT(halves.first("plane", kScattered),
              ElementsAre(9.4921875F, ::testing::FloatNear(-0.984375F, 0x1p-11F), 3.34570312F));
}

TEST(Textures, FilterAcrossTheirEdges) {
  TextureOf<float> five({10, 20, 30, 40, 50}, {5});
  five.object.normalisedCoordinates = true;
  EXPECT_THAT(five.first("line", {{0.2F}, {0.6F}}), ElementsAre(10, 30));
  five.object.filters = true;
  const auto valuesWith = [&](Mode mode) {
    five.object.addressModes.fill(mode);
    return five.first("line", {{-6.3F / 5}, {0}, {4.8F / 5}, {1.2F}});
  };
  EXPECT_THAT(valuesWith(Mode::Wrap), ElementsAre(41.9921875F, 30, 37.96875F, 15));
  EXPECT_THAT(valuesWith(Mode::Mirror), ElementsAre(41.9921875F, 10, 50, 45));
  EXPECT_THAT(valuesWith(Mode::Border), ElementsAre(7, 7.75F, 21.9492188F, 7));
}

TEST(Textures, AddressAsTheirModesSay) {
  TextureOf<float> texture({10, 20, 30, 40}, {4});
  texture.object.normalisedCoordinates = true;
  const auto valuesWith = [&](Mode mode) {
    texture.object.addressModes[0] = mode;
    return texture.first("line", {{-0.3F}, {0.3F}, {1.1F}});
  };
  EXPECT_THAT(valuesWith(Mode::Wrap), ElementsAre(30, 20, 10));
  EXPECT_THAT(valuesWith(Mode::Clamp), ElementsAre(10, 20, 40));
  EXPECT_THAT(valuesWith(Mode::Mirror), ElementsAre(20, 20, 40));
  EXPECT_THAT(valuesWith(Mode::Border), ElementsAre(7, 20, 7));
  EXPECT_THAT(texture.first("indexed", {{-1}, {3}, {4}}), ElementsAre(0, 40, 0));
}

TEST(Textures, NormaliseIntegers) {
  TextureOf<std::int8_t> texture({-128, 127, 0}, {3});
  texture.object.channel = sim::Texture::Channel::Signed;
  texture.object.normalisedValues = true;
  EXPECT_THAT(texture.first("line", {{0}, {1}, {2}}), ElementsAre(-1, 1, 0));
}

TEST(Textures, HaveLayersFacesAndLevels) {
  std::vector<float> counting(24);
  std::iota(counting.begin(), counting.end(), 0.0F);
  TextureOf<float> layers(counting, {2, 1, 3}), cube(counting, {2, 2, 6}), plane(counting, {3, 2});
  EXPECT_THAT(layers.first("layered", {{0, 0}, {1, 2}, {1, 3}}), ElementsAre(0, 5, 5));
  EXPECT_THAT(
      cube.first("cube",
                 {{1, .3F, -.6F}, {-1, .3F, -.6F}, {.3F, 1, -.6F}, {.3F, -1, -.6F}, {.3F, -.6F, 1}, {.3F, -.6F, -1}}),
      ElementsAre(1, 4, 9, 15, 19, 22));
  EXPECT_THAT(plane.whole("gathered", {{1, 1}}), ElementsAre(Point{3, 4, 1, 0}));

  TextureOf<float> levels(counting, {4});
  sim::Texture& object = levels.object;
  object.levels[1] = {object.levels[0].address + 40, 2};
  object.levelCount = 2;
  object.highestLevel = 1;
  object.normalisedCoordinates = true;
  EXPECT_THAT(levels.first("level", {{.8F, 0}, {.8F, .75F}, {.8F, 7}}), ElementsAre(3, 11, 11));
  object.filtersLevels = true;
  EXPECT_THAT(levels.first("level", {{.8F, .75F}}), ElementsAre(9));
}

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
