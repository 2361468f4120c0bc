// Which of the toolkits on a system are used.
#include <gmock/gmock.h>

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

}  // namespace
}  // namespace warpglass::testing
