// Every implementation in the catalog: sound ones over random experiments, and those marked † on their mistakes.
#include "warpglass/catalog.h"

#include <random>

#include "support/running.h"
#include "warpglass/command.h"

namespace warpglass::testing {
namespace {

struct Subject {
  const OperationInfo* operation;
  const ImplementationInfo* implementation;
};

void PrintTo(const Subject& subject, std::ostream* stream) {
  std::string name = subject.operation->name + "_" + subject.implementation->name;
  std::ranges::replace(name, '-', '_');
  *stream << name;
}

std::vector<Subject> soundImplementations() {
  std::vector<Subject> subjects;
  for (const OperationInfo& operation : catalog()) {
    for (const ImplementationInfo& implementation : operation.implementations) {
      if (!implementation.showsMistake) subjects.push_back({&operation, &implementation});
    }
  }
  return subjects;
}

/// Draws experiments from the catalog's description alone.
class Draw {
 public:
  Draw(const Subject& subject, DeviceChoice device) : subject_(subject), device_(std::move(device)) {
    const std::string name = ::testing::PrintToString(subject);
    std::seed_seq seed(name.begin(), name.end());
    random_.seed(seed);
  }

  /// A parameter that is blamed falls back to its default; if it is blamed again, all are drawn anew.
  Experiment next(DataType type) {
    Experiment drawn = withParameters(type);
    for (int attempt = 0;; ++attempt) {
      try {
        return varied(engine().ask(PreviewRun{drawn}, {}));
      } catch (const Refusal& refusal) {
        if (attempt == 5000) throw;
        if (refusal.culprit().name == kTypeParameter || drawn.parameters.erase(refusal.culprit().name) == 0) {
          drawn = withParameters(type);
        }
      }
    }
  }

  template <class Item>
  Item oneOf(const std::vector<Item>& items) {
    return items[below(std::ssize(items))];
  }

 private:
  std::int64_t below(std::int64_t end) { return static_cast<std::int64_t>(random_() % end); }

  std::int64_t size() {
    const auto sizes =
        std::ranges::count(subject_.operation->parameters, ParameterInfo::Kind::Size, &ParameterInfo::kind);
    const std::int64_t most = std::array{5000, 200, 70, 24, 16}.at(std::min<std::size_t>(sizes, 5) - 1);
    return oneOf<std::int64_t>({1, roundUp(1 + below(most), 8), 1 + below(most), 1 + below(most), 1 + below(most)});
  }

  Value valueOf(const ParameterInfo& parameter) {
    switch (parameter.kind) {
      case ParameterInfo::Kind::Size: return size();
      case ParameterInfo::Kind::Real: return oneOf<double>({0, 1, 1, -2, 1.5});
      case ParameterInfo::Kind::Choice: return oneOf(parameter.choices);
      default: break;
    }
    const std::int64_t usual = std::get<std::int64_t>(*parameter.byDefault);
    return parameter.minimum < 0 ? below(7) - 3 : parameter.minimum + below(usual + 2);
  }

  Experiment withParameters(DataType type) {
    Experiment experiment = quick(subject_.operation->name, subject_.implementation->name, {});
    experiment.device = device_;
    experiment.seed = random_();
    for (const ParameterInfo& parameter : subject_.operation->parameters) {
      const bool follows = !parameter.byDefault && parameter.kind == ParameterInfo::Kind::Integer;
      if (follows || parameter.name == "pitfall" || (parameter.advanced && below(2) == 0)) continue;
      experiment.parameters[parameter.name] =
          parameter.name == kTypeParameter ? Value(std::string(nameOf(type))) : valueOf(parameter);
    }
    return experiment;
  }

  /// Pads the leading dimensions, and takes another block where the kernel allows one.
  Experiment varied(const Preview& preview) {
    Experiment experiment = preview.experiment;
    for (const ParameterInfo& parameter : subject_.operation->parameters) {
      auto* whole = std::get_if<std::int64_t>(&experiment.parameters.at(parameter.name));
      if (whole && !parameter.byDefault) *whole += oneOf<std::int64_t>({0, 0, 3, 8});
    }
    if (preview.launch && preview.whyBlockIsFixed.empty() && below(4) != 0) {
      experiment.block = preview.launch->block.y == 1 ? Dim3{1 + below(oneOf<std::int64_t>({40, 1024}))}
                                                      : Dim3{1 + below(32), 1 + below(16)};
    }
    const std::optional<LaunchShape> launch = engine().ask(PreviewRun{experiment}, {}).launch;
    if (!launch || below(2) == 0) return experiment;
    // A wider grid must do no harm, and neither must a narrower one that the planner has no objection to.
    Experiment regridded = experiment;
    regridded.grid = launch->grid;
    regridded.grid->x = oneOf<std::int64_t>({1, launch->grid.x + 2});
    return engine().ask(PreviewRun{regridded}, {}).notes.empty() ? regridded : experiment;
  }

  Subject subject_;
  DeviceChoice device_;
  std::mt19937_64 random_;
};

void expectPass(const Experiment& experiment) {
  SCOPED_TRACE(formatCommand(experiment));
  const Result result = run(experiment);
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
}

void expectPasses(Draw& draw, DataType type, int rounds) {
  for (int passed = 0, declined = 0; passed < rounds;) {
    try {
      expectPass(draw.next(type));
      ++passed;
    } catch (const LibraryRefusal& refusal) {
      // Most of cuDNN's algorithms take only some shapes.
      ASSERT_THAT(refusal.call().status, ::testing::HasSubstr("CUDNN_STATUS_NOT_SUPPORTED")) << refusal.what();
      ASSERT_LT(++declined, 100) << refusal.what();
    }
  }
}

class Sound : public ::testing::TestWithParam<Subject> {
 protected:
  static const ImplementationInfo& info() { return *GetParam().implementation; }
};

TEST_P(Sound, IsRightOnTheSimulator) {
  if (const Text why = whyUnavailable(info(), DeviceInfo{}); !why.empty()) GTEST_SKIP() << why.english();
  Draw draw(GetParam(), {DeviceChoice::Kind::Simulator});
  // Each type costs a compilation, so here an implementation gets its first and one other.
  for (const DataType type : {info().types.front(), draw.oneOf(info().types)}) {
    expectPasses(draw, type, info().library == Library::None ? 3 : 20);
  }
}

TEST_P(Sound, IsRightOnAGpu) {
  SKIP_WITHOUT_GPU();
  const DeviceInfo gpu = engine().ask(ListDevices{}, {}).devices.front();
  if (const Text why = whyUnavailable(info(), gpu); !why.empty()) GTEST_SKIP() << why.english();
  Draw draw(GetParam(), {DeviceChoice::Kind::Gpu});
  for (const DataType type : info().types) {
    expectPasses(draw, type, 4);
  }
}

TEST_P(Sound, GetsNoErrorAsTheUsersOwnKernel) {
  if (info().library != Library::None) GTEST_SKIP() << "A library has no text.";
  if (const Text why = whyUnavailable(info(), DeviceInfo{}); !why.empty()) GTEST_SKIP() << why.english();
  Experiment experiment = quick(GetParam().operation->name, info().name, {});
  if (info().types.size() > 1 && info().types.front() != DataType::F32) {
    experiment.parameters[kTypeParameter] = std::string(nameOf(info().types.front()));
  }
  experiment.code = UserKernel{engine().ask(PreviewRun{experiment}, {}).source.value()};
  experiment.inspect = Inspect::Auto;
  expectPass(experiment);
}

INSTANTIATE_TEST_SUITE_P(Catalog, Sound, ::testing::ValuesIn(soundImplementations()),
                         ::testing::PrintToStringParamName());

Result inspected(const char* operation, const char* implementation, std::map<std::string, Value> parameters = {}) {
  Experiment experiment = quick(operation, implementation, std::move(parameters));
  experiment.inspect = Inspect::All;
  return run(experiment);
}

TEST(Mistakes, GetTheirFindings) {
  EXPECT_TRUE(findingOf(inspected("vector-add", "unguarded"), FindingKind::OutOfBounds));
  EXPECT_TRUE(findingOf(inspected("matrix-add", "single-block", {{"rows", 26}}), FindingKind::InvalidLaunch));
  EXPECT_TRUE(findingOf(inspected("matmul", "tiled-submatrix"), FindingKind::OutOfBounds));
  EXPECT_TRUE(findingOf(inspected("matmul", "tiled-no-first-barrier"), FindingKind::Race));
  EXPECT_TRUE(findingOf(inspected("matmul", "tiled-no-second-barrier"), FindingKind::Race));
  EXPECT_EQ(inspected("vector-add", "thread-only").checks.at(0).unwritten, 1000 - 256);
  EXPECT_GT(inspected("pitched-2d", "ignores-pitch").checks.at(0).damagedPaddingBytes, 0);
}

TEST(Mistakes, GoUnnoticedAtLuckySizes) {
  EXPECT_EQ(inspected("vector-add", "unguarded", {{"n", 1024}}).verdict, Verdict::Pass);
  EXPECT_EQ(inspected("vector-add", "thread-only", {{"n", 256}}).verdict, Verdict::Pass);
  EXPECT_EQ(inspected("matrix-add", "single-block").verdict, Verdict::Pass);
  EXPECT_EQ(inspected("pitched-2d", "ignores-pitch", {{"width", 128}}).verdict, Verdict::Pass);
  EXPECT_EQ(inspected("matmul", "tiled-submatrix", {{"m", 32}, {"n", 48}, {"memory", "pitched"}}).verdict,
            Verdict::Pass);
}

TEST(Pairs, ShowWhatTheyAreMeantToTeach) {
  const auto counts = [](const char* operation, const char* implementation) {
    return inspected(operation, implementation).counters.value().total;
  };
  EXPECT_GT(counts("matrix-add", "x-is-row").globalLoadSectors,
            2 * counts("matrix-add", "x-is-column").globalLoadSectors);
  EXPECT_GT(counts("transpose", "tiled").sharedLoadConflicts, 0);
  EXPECT_EQ(counts("transpose", "padded").sharedLoadConflicts, 0);
  EXPECT_GT(counts("reduce", "interleaved").divergentBranches, counts("reduce", "sequential").divergentBranches);
}

}  // namespace
}  // namespace warpglass::testing
