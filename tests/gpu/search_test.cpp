// How a search chooses among a library's offers. These are made up, so it needs no GPU.
#include "gpu/search.h"

#include <gmock/gmock.h>

#include "core/strings.h"
#include "library/offer_descriptions.h"

namespace warpglass::gpu {
namespace {

using ::testing::HasSubstr;

class Searching : public ::testing::Test {
 protected:
  /// It claims to take so long, and refuses to run if that is 0.
  Offer offerOf(std::int64_t us, bool tensorCores = false) {
    return {.name = std::to_string(us), .settings = {{"us", us}}, .tensorCores = tensorCores, .prepare = [=, this] {
              return std::make_unique<Claim>(static_cast<double>(us), latestUs_);
            }};
  }

  /// Gives the ranking.
  std::vector<AlgorithmTrial> tryAll(const OfferSearch::List& list, double toBeatUs, std::int64_t elements = 1) {
    const auto run = [](const Trials::Enqueue& enqueue) { enqueue(nullptr); };
    const auto measure = [&](const Trials::Enqueue& enqueue, const auto&) {
      run(enqueue);
      return latestUs_;
    };
    const Trials trials{run, measure, measure};
    search_.tryAll(list, [](const Offer& offer) { return whyRuledOut(offer, GemmCall{}); }, toBeatUs, trials);
    search_.judge(trials, {}, elements);
    std::vector<AlgorithmTrial> ranking;
    search_.addTrials(ranking);
    return ranking;
  }

  OfferSearch search_{"library", "SUCCESS"};
  double latestUs_ = 0;

 private:
  class Claim final : public Routine {
   public:
    Claim(double us, double& latestUs) : us_(us), latestUs_(latestUs) {}
    std::int64_t workspaceBytes() const override { return 0; }
    void run(std::byte*, cudaStream_t) override {
      if (us_ == 0) throw LibraryError("execute", "NOT_SUPPORTED");
      latestUs_ = us_;
    }

   private:
    double us_;
    double& latestUs_;
  };
};

TEST_F(Searching, TakesTheFastestOfThoseThatRunAndArePrecise) {
  const auto ranking = tryAll(
      [&] {
        return std::vector{offerOf(9), offerOf(2, true), offerOf(0), offerOf(5),
                           offerOf(9), offerOf(3, true), offerOf(7)};
      },
      10);
  EXPECT_EQ(listOf(ranking, &AlgorithmTrial::algorithm).english(), "#1 9, #2 5, #3 7, +2, +1");
  EXPECT_EQ(listOf(ranking, &AlgorithmTrial::status).english(), "SUCCESS, SUCCESS, SUCCESS, ruled out, NOT_SUPPORTED");
  EXPECT_EQ(std::ranges::count(ranking, true, &AlgorithmTrial::chosen), 1);
  EXPECT_TRUE(ranking.at(1).chosen);
  search_.enqueue(nullptr);
  EXPECT_EQ(latestUs_, 5);
}

TEST_F(Searching, LeavesATieToTheLibrarysOwnChoice) {
  EXPECT_EQ(tryAll([&] { return std::vector{offerOf(12), offerOf(10)}; }, 10).size(), 2);
  EXPECT_EQ(search_.winner(), nullptr);
}

TEST_F(Searching, JudgesOnlyTheFastestOfALargeOutput) {
  const auto ranking = tryAll([&] { return std::vector{offerOf(9), offerOf(5)}; }, 10, 1 << 30);
  EXPECT_FALSE(ranking.at(0).maxRelError);
  EXPECT_TRUE(ranking.at(1).maxRelError);
}

TEST_F(Searching, SaysSoIfTheLibraryMakesNoOffers) {
  const auto ranking = tryAll([]() -> std::vector<Offer> { throw LibraryError("create", "NOT_INITIALIZED"); }, 10);
  EXPECT_EQ(ranking.at(0).whyRefused.english(), "create answered NOT_INITIALIZED.");
  EXPECT_EQ(search_.winner(), nullptr);
}

TEST(Searches, RuleOutWhatIsLessPreciseThanTheCall) {
  const Offer tensorCores{.tensorCores = true}, narrowSums{.narrowsSums = true};
  EXPECT_THAT(whyRuledOut(tensorCores, GemmCall{}).english(), HasSubstr("TF32"));
  EXPECT_TRUE(whyRuledOut(tensorCores, GemmCall{.tf32 = true}).empty());
  EXPECT_TRUE(whyRuledOut(tensorCores, GemmCall{.type = DataType::F64}).empty());
  EXPECT_THAT(whyRuledOut(narrowSums, GemmCall{.type = DataType::F16}).english(), HasSubstr("in f16, not in f32"));
  EXPECT_TRUE(whyRuledOut(narrowSums, GemmCall{}).empty());

  EXPECT_THAT(whyRuledOut(tensorCores, ConvCall{.math = ConvMath::Fma}).english(), HasSubstr("fma"));
  EXPECT_TRUE(whyRuledOut(tensorCores, ConvCall{.math = ConvMath::Default}).empty());
  EXPECT_FALSE(whyRuledOut(narrowSums, ConvCall{.type = DataType::F16}).empty());
  EXPECT_TRUE(whyRuledOut(narrowSums, ConvCall{.type = DataType::F16, .accumulator = DataType::F16}).empty());
  EXPECT_FALSE(whyRuledOut(Offer{.narrowsInputs = true}, ConvCall{}).empty());
}

}  // namespace
}  // namespace warpglass::gpu
