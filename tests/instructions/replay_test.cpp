// The simulator gives the answers that an H100 gave.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <future>

#include "simulating.h"

namespace warpglass::differential {
namespace {

const Answers& recordedAnswers() {
  const char* other = std::getenv("WARPGLASS_ANSWERS");
  static const Answers answers = readAnswers(other ? other : kData / "h100.txt");
  return answers;
}

std::uint64_t elementOf(const Bytes& bytes, std::size_t index, std::size_t size) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &bytes[index * size], size);
  return bits;
}

double numberOf(FloatFormat format, std::uint64_t bits) {
  const std::uint64_t unit = std::uint64_t{1} << format.fractionBits;
  const int top = (1 << format.exponentBits) - 1, exponent = static_cast<int>(bits / unit) & top;
  const double magnitude = exponent == top ? (bits % unit == 0 ? INFINITY : NAN)
                                           : std::ldexp(bits % unit + (exponent > 0 ? unit : 0),
                                                        std::max(exponent, 1) - top / 2 - format.fractionBits);
  return bits / unit >> format.exponentBits != 0 ? -magnitude : magnitude;
}

bool isClose(const Tolerance& tolerance, std::uint64_t first, std::uint64_t second) {
  const double a = numberOf(tolerance.format, first), b = numberOf(tolerance.format, second);
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) && std::isnan(b);
  return std::max(first, second) - std::min(first, second) <= tolerance.ulps || std::abs(a - b) <= tolerance.absolute;
}

/// Empty if there are none.
std::string differences(const Case& test, const Bytes& output, Bytes expected) {
  expected.resize(output.size());
  expected = withOneNan(test, std::move(expected));
  const std::size_t size = test.tolerance ? test.tolerance->format.bytes() : test.elementBytes;
  const std::size_t threads = test.blocks * test.threads;
  std::string text;
  int count = 0;
  for (std::size_t i = 0; i < output.size() / size; ++i) {
    const std::uint64_t got = elementOf(output, i, size), wanted = elementOf(expected, i, size);
    if (got == wanted || (test.tolerance && isClose(*test.tolerance, got, wanted)) || ++count > 8) continue;
    text += fmt::format("\n  [{}] is {:x}, not {:x}", i, got, wanted);
    const std::size_t planes = test.input.size() / 8 / threads;
    for (std::size_t plane = 0; plane < planes && planes <= 4; ++plane) {
      text +=
          fmt::format("{} {:x}", plane == 0 ? ", for" : "", elementOf(test.input, plane * threads + i % threads, 8));
    }
  }
  return count == 0 ? "" : fmt::format("{} differ:{}", count, text);
}

void replay(const sim::Module& module, const Suite& suite, bool check, sim::Pace pace) {
  SCOPED_TRACE(pace == sim::Pace::Lockstep ? "in lockstep" : "by turns");
  for (const Case& test : suite.cases) {
    const auto [outcome, output] = simulate(module, test, check, pace);
    EXPECT_EQ(outcome.ending, sim::Ending::Completed) << test.name;
    for (const Finding& finding : outcome.findings) {
      EXPECT_NE(finding.severity, Severity::Error)
          << test.name << ", line " << finding.line << ": " << finding.message.english();
    }
    const auto answer = recordedAnswers().find(test.name);
    if (answer == recordedAnswers().end()) {
      ADD_FAILURE() << test.name << " has no recorded answer.";
    } else if (answer->second.output) {
      const std::string text = differences(test, output, *answer->second.output);
      EXPECT_TRUE(text.empty()) << test.name << ": " << text;
    } else {
      EXPECT_EQ(digestOf(output), answer->second.digest) << test.name;
    }
  }
}

void replay(const Suite& suite, bool check) {
  const sim::Module module(suite.ptx);
  for (const sim::Pace pace : {sim::Pace::ByTurns, sim::Pace::Lockstep}) replay(module, suite, check, pace);
}

TEST(AsOnAnH100, EveryFormOfEveryInstruction) {
  const std::vector<std::string> lines = formLines();
  ASSERT_FALSE(lines.empty());
  for (const std::string& line : lines) replay(formSuite(line), false);
}

class KernelsAsOnAnH100 : public testing::TestWithParam<std::string> {};

TEST_P(KernelsAsOnAnH100, InBothBuildsAndWithoutFindings) {
  std::future<Suite> debug = std::async(std::launch::async, kernelSuite, GetParam(), Build::Debug);
  replay(kernelSuite(GetParam(), Build::Optimised), false);
  replay(debug.get(), true);
}

INSTANTIATE_TEST_SUITE_P(, KernelsAsOnAnH100, testing::ValuesIn(kernelSources()),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace warpglass::differential
