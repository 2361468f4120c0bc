// PTX, made ready to run, with its variables and functions at addresses that go by their names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warpglass::sim {

constexpr std::int64_t kMaxPtxBytes = std::int64_t{64} << 20;
constexpr std::int64_t kMaxVariableBytes = std::int64_t{1} << 30;  ///< All of a module's __device__ variables.

struct Parameter {
  std::int64_t offset = 0, bytes = 0;  ///< In the packed parameter bytes.
};

struct SharedVariable {
  std::string name;         ///< As in the source: "tile".
  std::int64_t offset = 0;  ///< In the block's shared memory.
  std::int64_t bytes = 0;   ///< 0 for the dynamic one, whose size is the launch's.
  bool dynamic = false;
  int slot = 0;  ///< See addresses::ofShared.
};

/// A __global__ function.
struct Entry {
  std::string name;  ///< As in the PTX, so usually mangled.
  std::vector<Parameter> parameters;
  std::int64_t parameterBytes = 0;
  std::vector<SharedVariable> shared;  ///< Those that it can reach. A dynamic one comes last.
  std::int64_t staticSharedBytes = 0;
  std::string file;  ///< That defines it, as findings name it. Observers get lines of this file only.
};

/// A __device__ or __constant__ variable.
struct GlobalVariable {
  std::string ptxName, name;
  bool constant = false;
  std::int64_t bytes = 0, elementBytes = 0;
  std::uint64_t address = 0;
  std::vector<std::byte> initial;  ///< The rest is zero.
};

/// Gives each name one address, whichever module asks first. So the optimised and the debug build of a unit agree on
/// every pointer, though each has variables and functions that the other lacks. Thread-safe.
class Linker {
 public:
  std::uint64_t addressOfVariable(std::string_view unit, std::string_view name);
  std::uint64_t addressOfFunction(std::string_view unit, std::string_view name);
  /// Chooses a variable's address, before any module has asked for it: a __managed__ one has the host's.
  void placeVariable(std::string_view unit, std::string_view name, std::uint64_t address);

 private:
  using Addresses = std::map<std::pair<std::string, std::string>, std::uint64_t>;

  std::mutex mutex_;
  Addresses variables_, functions_;
};

struct Program;

/// PTX, parsed and decoded once. It never changes, and copies share it, also between threads.
class Module {
 public:
  /// Modules that are to run on one device need one linker. Builds of the same source name the same `unit`.
  /// Throws Refusal for malformed PTX. An instruction that the simulator lacks is a finding once a thread reaches it.
  /// Code from a toolkit or system header has the line of its call.
  Module(std::string_view ptx, Linker& linker, std::string_view unit);
  Module(std::span<const std::string> parts, Linker& linker, std::string_view unit);  ///< Links them, as -rdc asks.
  explicit Module(std::string_view ptx);  ///< One that shares its device with no other.

  std::span<const Entry> entries() const;
  const Entry& entry(std::string_view name) const;  ///< By its name in the PTX. Throws Refusal if there is none.
  std::span<const GlobalVariable> variables() const;
  /// By its C++ name ("table", "physics::table") or its name in the PTX. Null if there is none.
  const GlobalVariable* variable(std::string_view name) const;
  const Program& program() const { return *program_; }

 private:
  std::shared_ptr<const Program> program_;
};

}  // namespace warpglass::sim
