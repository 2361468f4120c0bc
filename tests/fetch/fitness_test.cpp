// Which of the toolkits on a system are used.
#include <gmock/gmock.h>

#include "compiler/host_compiler.h"
#include "compiler/toolkit.h"
#include "support/scratch_folder.h"

namespace warpglass::testing {
namespace {

void writeToolkit(const ScratchFolder& root, const std::string& headers, int major, const std::string& declarations) {
  root.write(headers + "/cuda_runtime_api.h", "#define CUDART_VERSION  " + std::to_string(1000 * major + 10) + '\n');
  root.write(headers + "/crt/math_functions.h", declarations);
  root.writeScript("bin/nvcc", "true");
  root.write("lib/libonlyhere.so", "");
}

TEST(ToolkitFitness, FollowsWhatTheHeadersAndGlibcDeclare) {
  const ScratchFolder old, middle, recent, librariesOnly;
  writeToolkit(old, "include", toolkitMajor(), "double rsqrt(double x);\ndouble sinpi(double x);\n");
  writeToolkit(middle, "targets/x86_64-linux/include", toolkitMajor(),
               "double rsqrt(double x);\ndouble sinpi(double x) noexcept;\n");
  writeToolkit(recent, "include", toolkitMajor(),
               "double rsqrt(double x) noexcept;\ndouble sinpi(double x) noexcept;\n");

  EXPECT_EQ(fitnessOf(old.path(), 40), Fitness::Fit);
  EXPECT_EQ(fitnessOf(old.path(), 41), Fitness::NoWholePrograms);
  EXPECT_EQ(fitnessOf(middle.path(), 41), Fitness::Fit);
  EXPECT_EQ(fitnessOf(middle.path(), 43), Fitness::NoWholePrograms);
  EXPECT_EQ(fitnessOf(recent.path(), 43), Fitness::Fit);
  EXPECT_EQ(fitnessOf(librariesOnly.path(), 43), Fitness::Fit);
}

TEST(ToolkitFitness, AnotherMajorVersionIsPassedOverEvenWhenItIsNamed) {
  const ScratchFolder same, other;
  writeToolkit(same, "include", toolkitMajor(), "");
  writeToolkit(other, "include", toolkitMajor() - 1, "");
  const auto isUsed = [](const ScratchFolder& root) {
    ::setenv("CUDA_HOME", root.path().c_str(), 1);
    const bool givesNvcc = findNvcc() == root / "bin/nvcc";
    EXPECT_EQ(findToolkitLibrary("libonlyhere.so").has_value(), givesNvcc);
    ::unsetenv("CUDA_HOME");
    return givesNvcc;
  };
  EXPECT_TRUE(isUsed(same));
  EXPECT_FALSE(isUsed(other));
}

TEST(ToolkitFitness, CondasFolderForATargetStandsForItsWholeToolkit) {
  const ScratchFolder root;
  writeToolkit(root, "targets/x86_64-linux/include", toolkitMajor(), "");
  root.writeScript("targets/x86_64-linux/bin/nvcc", "false");
  for (const char* named : {"targets/x86_64-linux", "targets/x86_64-linux/"}) {
    ::setenv("CUDA_HOME", (root / named).c_str(), 1);
    EXPECT_EQ(findNvcc(), root / "bin/nvcc");
  }
  ::unsetenv("CUDA_HOME");
}

/// A toolkit that takes GCC up to 15, and a PATH with nothing but what the test puts there.
class ChoiceOfHostCompiler : public ::testing::Test {
 protected:
  ChoiceOfHostCompiler() {
    writeToolkit(root_, "include", toolkitMajor(), "");
    root_.write("include/crt/host_config.h", "#error -- gcc versions later than 15 are not supported!\n");
    std::filesystem::create_symlink(findOnPath("dirname").value_or(""), root_ / "bin/dirname");  // For the scripts.
    for (const char* name : {"PATH", "CUDA_HOME", "NVCC_CCBIN", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
      const char* const value = std::getenv(name);
      before_[name] = value ? std::optional<std::string>(value) : std::nullopt;
      ::unsetenv(name);
    }
    ::setenv("CUDA_HOME", root_.path().c_str(), 1);
    ::setenv("PATH", (root_ / "bin").c_str(), 1);
  }
  ~ChoiceOfHostCompiler() override {
    for (const auto& [name, value] : before_)
      value ? ::setenv(name.c_str(), value->c_str(), 1) : ::unsetenv(name.c_str());
  }

  ScratchFolder root_;

 private:
  std::map<std::string, std::optional<std::string>> before_;
};

TEST_F(ChoiceOfHostCompiler, TheUsualOneIsLeftToNvccWhileItFits) {
  EXPECT_THAT(HostCompiler::find().whyNone.english(), ::testing::HasSubstr("Install g++."));
  root_.writeScript("bin/g++", "echo 15.2.0");
  root_.writeScript("bin/g++-14", "echo 14");
  EXPECT_TRUE(HostCompiler::find().whyNone.empty());
  EXPECT_THAT(HostCompiler::find().addedTo({}), ::testing::IsEmpty());
}

TEST_F(ChoiceOfHostCompiler, OneThatIsTooNewGivesWayToTheNewestThatFitsOrToTheUsersChoice) {
  root_.writeScript("bin/g++", "echo 16");
  root_.writeScript("bin/g++-16", "echo 16");
  EXPECT_THAT(HostCompiler::find().whyNone.english(), ::testing::HasSubstr("this system's is 16. Install g++-15"));

  for (const char* name : {"bin/g++-13", "bin/g++-14", "bin/gcc-14"}) root_.writeScript(name, "true");
  const HostCompiler older = HostCompiler::find();
  EXPECT_TRUE(older.whyNone.empty());
  EXPECT_EQ(older.addedTo({}).at("NVCC_CCBIN"), root_ / "bin/g++-14");
  EXPECT_EQ(older.forC, root_ / "bin/gcc-14");

  ::setenv("NVCC_CCBIN", "/opt/mine/g++", 1);
  EXPECT_EQ(HostCompiler::find().addedTo({}).at("NVCC_CCBIN"), "/opt/mine/g++");
}

}  // namespace
}  // namespace warpglass::testing
