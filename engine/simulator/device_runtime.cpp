#include "simulator/device_runtime.h"

#include <algorithm>

namespace warpglass::sim {
namespace {

/// Where cooperative groups keep what tiles of several warps share.
constexpr std::string_view kReservedShared = "%reserved_smem_offset_1";
constexpr std::int64_t kReservedSharedBytes = 512;

/// Every thread_block takes the reserved memory's address, but only tiles of several warps use it, with this atomic.
bool hasTilesOfSeveralWarps(const syntax::Unit& unit) {
  bool addressed = false, signalled = false;
  for (const syntax::Function& function : unit.functions) {
    for (const syntax::Statement& statement : function.statements) {
      addressed |= std::ranges::count(statement.operands, kReservedShared, &syntax::Term::name) > 0;
      signalled |= statement.opcode == "atom.or.acq_rel.cta.b32";
    }
  }
  return addressed && signalled;
}

}  // namespace

void addDeviceRuntime(syntax::Unit& unit) {
  if (hasTilesOfSeveralWarps(unit)) {
    unit.variables.push_back(
        {.name = kReservedShared, .space = StateSpace::Shared, .alignment = 16, .bytes = kReservedSharedBytes});
  }
}

}  // namespace warpglass::sim
