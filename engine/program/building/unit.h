// One translation unit of a program: compiling it, and what is kept of it for the simulator.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/process.h"
#include "program/building/tools.h"
#include "warpglass/experiment.h"

namespace warpglass::program {

/// One of the user's files, as it was when it was compiled.
struct OwnFile {
  fs::path path;  ///< As the debugging information has it, in normal form.
  SourceFile file;
};

struct UnitRecord {
  std::string ptxDigest;  ///< Empty for host code alone.
  std::string debugPtx;
  std::string log;  ///< The compilers', with the kernels' registers.
  std::vector<OwnFile> files;
};

/// Records can be joined end to end, as a linker joins sections.
std::string packedRecord(const UnitRecord& record);
std::vector<UnitRecord> unpackedRecords(std::string_view bytes);
constexpr const char* kRecordSection = ".warpglass";

/// The same for PTX as nvcc wrote it and as a fat binary holds it, without comments and indentation.
std::string digestOfPtx(std::string_view ptx);

/// Lines for the host's calls, whatever else was asked for.
Words hostOptions();

struct UnitJob {
  std::function<FinishedProcess(const Words& arguments)> runNvcc;  ///< Called from two threads at once.
  Words arguments;                                                 ///< With the source.
  Words objectArguments;                                           ///< Not for the debug build: -o, -MD.
  fs::path scratch;                                                ///< An empty folder.
  bool withDebugBuild = true;
};

struct CompiledUnit {
  Ending ending;
  std::string ptx;
  UnitRecord record;  ///< Without its files.
};

/// Makes the object of a CUDA file and, at the same time, its debug PTX.
CompiledUnit compileCudaUnit(const UnitJob& job);

}  // namespace warpglass::program
