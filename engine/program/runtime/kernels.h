// The device code that a program has registered. A unit is loaded when a kernel or a variable of it is first used.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "capture/code.h"
#include "program/runtime/buffer.h"
#include "program/runtime/handles.h"
#include "program/runtime/server.h"
#include "warpglass/card.h"

namespace warpglass::runtime {

class Call;

struct Unit {
  /// A translation unit. There are several after a link with -rdc.
  struct Part {
    std::shared_ptr<const std::string> ptx;
    UnitCode built;
    std::shared_ptr<const Code> code;
  };
  struct ManagedVariable {
    std::string name;
    std::int64_t bytes = 0;
    Address hostPointer = 0;  ///< Where the host keeps the variable's address.
  };

  Address wrapper = 0;
  std::vector<ManagedVariable> managed;
  std::vector<Part> parts;
  std::optional<sim::Module> module;
};

struct Kernel {
  Address hostFunction = 0;
  std::shared_ptr<Unit> unit;
  std::string loweredName;

  // From its first use on.
  const sim::Entry* entry = nullptr;
  std::shared_ptr<const Code> code;
  std::string name;
  SourceLine source;  ///< None for a library's.
  KernelResources resources;
  int maxThreads = 0;
  bool signalsHost = false;  ///< It has atomics or fences for the whole system.
  /// All that it does shows in the buffers that it reads and writes: it has no clock, printf, heap or launch.
  bool isSelfContained = false;
  bool readsClock = false;

  std::int64_t maxDynamicSharedBytes = 0;
  int sharedCarveout = -1;
};

class Kernels {
 public:
  explicit Kernels(HandleSource& handles) : units_(handles, "fat binary") {}

  Address addUnit(Address wrapper);
  std::shared_ptr<Unit> unit(Address handle) const { return units_.at(handle); }
  void addKernel(Address unit, Address hostFunction, std::string loweredName);
  void addVariable(Address unit, Address hostVariable, std::string loweredName);
  void addManagedVariable(Address unit, Unit::ManagedVariable variable);

  // These throw Failure.
  void load(Call& call, Unit& unit);
  std::shared_ptr<Kernel> kernel(Call& call, Address hostFunction);
  std::shared_ptr<Buffer> variable(Call& call, Address hostVariable);

  /// The name of the variable whose stand-in on the host lies there, if one does.
  std::optional<std::string> variableAt(Address hostVariable) const;
  std::vector<const sim::GlobalVariable*> loadedVariables() const;

 private:
  struct Variable {
    std::shared_ptr<Unit> unit;
    std::string loweredName;
  };

  void requireRoom() const;
  void describe(Call& call, Kernel& kernel);

  const std::shared_ptr<sim::Linker> linker_ = std::make_shared<sim::Linker>();
  Handles<Unit> units_;
  int loads_ = 0;
  std::map<Address, std::shared_ptr<Kernel>> kernels_;
  std::map<Address, Variable> variables_;
};

}  // namespace warpglass::runtime
