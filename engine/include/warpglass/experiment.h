// Everything that the user chose for one run, as a plain value. What is left unset takes its default.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "warpglass/launch.h"
#include "warpglass/tensor.h"

namespace warpglass {

/// A parameter's value: a size, a factor or a choice.
using Value = std::variant<std::int64_t, double, std::string>;
Value parseValue(std::string_view text);  ///< Whatever is no number, or too large a whole one, stays text.
std::string formatValue(const Value& value);

/// What a tensor holds before the run.
struct Fill {
  enum class Kind { Random, Zeros, Ones, Iota, Constant, List, File };
  Kind kind = Kind::Random;
  std::vector<double> values;  ///< A constant's one value, or a list in storage order.
  std::string path;
  std::optional<Array> contents;  ///< The file's, where the engine cannot reach the file itself.

  bool operator==(const Fill&) const = default;
  WARPGLASS_FIELDS(kind, values, path, contents)
};
WARPGLASS_NAMES(Fill::Kind, "random", "zeros", "ones", "iota", "const", "list", "file")

Fill parseFill(std::string_view text);  ///< As `--input` spells it. Throws Refusal.
std::string formatFill(const Fill& fill);

constexpr std::int64_t kMaxSourceBytes = 1 << 20;

struct KernelSource {
  std::string fileName;  ///< For messages; the text is what is compiled.
  std::string text;
  std::string entry;  ///< As C++ spells it, `scale<float,16>` too. May be empty if there is only one kernel.
  std::map<std::string, std::string> defines;
  std::vector<std::string> includeFolders;  ///< As -I gives them.
  bool confined = false;  ///< It may include only from those, the toolkit and the system: not even from its own folder.

  bool operator==(const KernelSource&) const = default;
  WARPGLASS_FIELDS(fileName, text, entry, defines, includeFolders, confined)
};

/// NAME=SPEC, as `--arg` and `--buffer` spell it.
struct Binding {
  std::string name, spec;

  bool operator==(const Binding&) const = default;
  WARPGLASS_FIELDS(name, spec)
};

/// The catalog's implementation of an operation.
struct BuiltIn {
  bool operator==(const BuiltIn&) const = default;
  WARPGLASS_TAG("")
  WARPGLASS_FIELDS()
};

/// The user's own text. Beside an operation it replaces the implementation's kernel and keeps the reference.
struct UserKernel {
  KernelSource source;
  std::vector<Binding> arguments;  ///< In order. None keeps the implementation's.
  std::vector<Binding> buffers;
  std::map<std::string, Fill> symbols;
  std::map<std::string, Fill> expected;  ///< References for its buffers.
  std::map<std::string, Array> files;    ///< By path: those that specs name, where the engine cannot reach them.
  bool compareWithSimulator = false;     ///< On a GPU, the simulator's run of the same text is the reference.
  bool fuseMultiplyAdd = true;           ///< False is nvcc's --fmad=false.
  bool insist = false;                   ///< Send it to the GPU even if it may hang.

  bool operator==(const UserKernel&) const = default;
  WARPGLASS_TAG("kernel")
  WARPGLASS_FIELDS(source, arguments, buffers, symbols, expected, files, compareWithSimulator, fuseMultiplyAdd, insist)
};

struct SourceFile {
  std::string name;  ///< As the user gave it, and as findings name it.
  std::string text;

  bool operator==(const SourceFile&) const = default;
  WARPGLASS_FIELDS(name, text)
};

/// A whole program, with its `main`. Of the experiment's other settings only the device, the inspection and the
/// timeout apply to it.
struct UserProgram {
  /// Those named .cu, .cpp, .cc, .cxx or .c are compiled, from the text that is here. The rest are headers and data.
  /// Unless the program is confined, what is not here is looked for on disk.
  std::vector<SourceFile> files;
  std::string executable;  ///< In place of files: one that `warpglass-cli build` made.
  std::vector<std::string> includeFolders;
  std::map<std::string, std::string> defines;
  std::vector<std::string> libraries;    ///< As -l names them. NVIDIA's and the usual ones need no naming.
  std::vector<std::string> nvccOptions;  ///< Those that change the code: -std=c++20, -use_fast_math and their like.
  std::vector<std::string> arguments;
  std::string input;  ///< Its standard input.
  /// For the whole run. The experiment's timeout is for the host code alone, and for a launch that makes no headway.
  std::optional<double> limitSeconds;

  // No file can change these two: they are reset when one is written or read.
  bool confined = true;        ///< False gives it the user's rights, in the current folder.
  bool inheritsInput = false;  ///< It reads the standard input of the engine's process, in place of `input`.

  bool operator==(const UserProgram&) const = default;
  WARPGLASS_TAG("program")
  WARPGLASS_FIELDS(files, executable, includeFolders, defines, libraries, nvccOptions, arguments, input, limitSeconds,
                   confined, inheritsInput)
};

bool isCompiledFile(std::string_view fileName);  ///< By its extension.
/// The executable's, or the first compiled file's, without its folder.
std::string nameOf(const UserProgram& program);

struct DeviceChoice {
  enum class Kind { Auto, Gpu, Simulator };
  Kind kind = Kind::Auto;
  int index = 0;
  /// Card::id, which the simulator stands for and estimates are for. Empty: the default, or on a GPU that GPU.
  std::string card;

  bool operator==(const DeviceChoice&) const = default;
  WARPGLASS_FIELDS(kind, index, card)
};
WARPGLASS_NAMES(DeviceChoice::Kind, "auto", "gpu", "sim")

DeviceChoice parseDeviceChoice(std::string_view text);  ///< auto, gpu, gpu:N or sim. Throws Refusal.
std::string formatDeviceChoice(const DeviceChoice& choice);

enum class Inspect { Auto, All, Off };
WARPGLASS_NAMES(Inspect, "auto", "all", "off")

enum class Cache { Cold, Warm };
WARPGLASS_NAMES(Cache, "cold", "warm")

struct Experiment {
  std::string operation;  ///< Empty for a user's kernel on its own, and for a program.
  std::string implementation;
  std::map<std::string, Value> parameters;
  std::optional<Dim3> grid, block;
  std::optional<std::int64_t> sharedBytes;
  std::map<std::string, Fill> inputs;
  std::uint64_t seed = 1;
  std::variant<BuiltIn, UserKernel, UserProgram> code;  ///< What runs, and so what kind of experiment this is.

  DeviceChoice device;
  Inspect inspect = Inspect::Auto;
  std::optional<std::int64_t> samples, warmup;
  Cache cache = Cache::Cold;
  std::optional<double> tolerance;  ///< Allows |error| ≤ tolerance · max(1, |reference|).
  double timeoutSeconds = 60;       ///< For the user's own code.

  template <class Kind>
  bool is() const {
    return std::holds_alternative<Kind>(code);
  }
  /// For an experiment of that kind.
  const UserKernel& kernel() const { return std::get<UserKernel>(code); }
  UserKernel& kernel() { return std::get<UserKernel>(code); }
  const UserProgram& program() const { return std::get<UserProgram>(code); }
  UserProgram& program() { return std::get<UserProgram>(code); }

  bool operator==(const Experiment&) const = default;
  WARPGLASS_FIELDS(operation, implementation, parameters, grid, block, sharedBytes, inputs, seed, code, device, inspect,
                   samples, warmup, cache, tolerance, timeoutSeconds)
};

}  // namespace warpglass
