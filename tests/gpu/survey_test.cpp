// Which card a choice comes to. Needs no GPU.
#include "gpu/gpu.h"
#include "support/running.h"

namespace warpglass::testing {
namespace {

gpu::Survey behindAnOldCard() {
  return {.devices = {{.kind = DeviceKind::Gpu, .index = 1}, {.kind = DeviceKind::Gpu, .index = 3}},
          .unfit = {{0, verbatim("The first is too old.")}, {2, verbatim("The third is too old.")}}};
}

TEST(Survey, CardsGoByTheOrdinalsThatAreListed) {
  const gpu::Survey survey = behindAnOldCard();
  for (const auto& [choice, ordinal] : {std::pair{"gpu:1", 1}, {"gpu:3", 3}, {"gpu", 1}, {"auto", 1}}) {
    EXPECT_EQ(survey.gpuFor(parseDeviceChoice(choice)).index, ordinal) << choice;
  }
}

TEST(Survey, AnotherOrdinalIsRefusedWithItsCauseAndTheChoices) {
  const auto choosing = [](const char* choice) { return [=] { behindAnOldCard().gpuFor(parseDeviceChoice(choice)); }; };
  EXPECT_THAT(choosing("gpu:2"), RefusesWith("The third is too old.", "gpu:1, gpu:3"));
  EXPECT_THAT(choosing("gpu:4"), RefusesWith("no GPU 4", "gpu:1, gpu:3"));
}

}  // namespace
}  // namespace warpglass::testing
