#include "simulator/device_runtime.h"

#include <algorithm>
#include <string>

namespace warpglass::sim {
namespace {

/// Where cooperative groups keep what tiles of several warps share.
constexpr std::string_view kReservedShared = "%reserved_smem_offset_1";
constexpr std::int64_t kReservedSharedBytes = 512;

/// Every thread_block takes the reserved memory's address, but only tiles of several warps use it, with this atomic.
bool hasTilesOfSeveralWarps(const ptx::Unit& unit) {
  bool addressed = false, signalled = false;
  for (const ptx::Function& function : unit.functions) {
    for (const ptx::Statement& statement : function.statements) {
      addressed |= std::ranges::count(statement.operands, kReservedShared, &ptx::Term::name) > 0;
      signalled |= statement.opcode == "atom.or.acq_rel.cta.b32";
    }
  }
  return addressed && signalled;
}

/// Launches from the device run in the order in which they were made, so streams and events have nothing to do.
std::string runtimeCallsPtx() {
  std::string text = R"(.version 8.0
.extern .func (.param .b64 block) malloc(.param .b64 size);
.extern .func free(.param .b64 block);
.global .b8 $noError[9] = {110, 111, 32, 101, 114, 114, 111, 114};
.global .b8 $launchFailed[14] = {108, 97, 117, 110, 99, 104, 32, 102, 97, 105, 108, 101, 100};
.func (.param .b64 text) __cudaCDP2GetErrorString(.param .b32 status) {
  .reg .b32 %status; .reg .b64 %text; .reg .pred %p;
  ld.param.b32 %status, [status];
  setp.eq.u32 %p, %status, 0;
  selp.b64 %text, $noError, $launchFailed, %p;
  st.param.b64 [text], %text;
}
.func (.param .b32 status) __cudaCDP2Malloc(.param .b64 to, .param .b64 size) {
  .reg .b32 %status; .reg .b64 %to, %block; .reg .pred %p; .param .b64 block;
  call (block), malloc, (size);
  ld.param.b64 %block, [block];
  ld.param.b64 %to, [to];
  st.b64 [%to], %block;
  setp.eq.u64 %p, %block, 0;
  selp.b32 %status, 2, 0, %p;
  st.param.b32 [status], %status;
})";
  const auto add = [&](const std::string& name, const std::string& body) {
    text += "\n.func (.param .b32 status) __cudaCDP2" + name + "(.param .b64 first) { .reg .b64 %first; " +
            "ld.param.b64 %first, [first]; " + body + " st.param.b32 [status], 0; }";
  };
  add("Free", "call free, (first);");
  add("GetDevice", "st.b32 [%first], 0;");
  add("GetDeviceCount", "st.b32 [%first], 1;");
  for (const char* name : {"StreamCreateWithFlags", "EventCreateWithFlags"}) add(name, "st.b64 [%first], 256;");
  for (const char* name : {"StreamDestroy", "EventDestroy", "EventRecord", "EventRecord_ptsz", "EventRecordWithFlags",
                           "EventRecordWithFlags_ptsz", "StreamWaitEvent", "StreamWaitEvent_ptsz"}) {
    add(name, "");
  }
  return text;
}

void addRuntimeCalls(ptx::Unit& unit) {
  const auto isCall = [](const ptx::Function& function) { return function.name.starts_with("__cudaCDP2"); };
  const auto isDefinedCall = [&](const ptx::Function& function) { return isCall(function) && function.hasBody; };
  if (std::ranges::none_of(unit.functions, isCall) || std::ranges::any_of(unit.functions, isDefinedCall)) return;
  static const std::string text = runtimeCallsPtx();
  const ptx::Unit calls = ptx::parse(text);
  unit.variables.insert(unit.variables.end(), calls.variables.begin(), calls.variables.end());
  unit.functions.insert(unit.functions.end(), calls.functions.begin(), calls.functions.end());
}

}  // namespace

void addDeviceRuntime(ptx::Unit& unit) {
  addRuntimeCalls(unit);
  if (hasTilesOfSeveralWarps(unit)) {
    unit.variables.push_back(
        {.name = kReservedShared, .space = StateSpace::Shared, .alignment = 16, .bytes = kReservedSharedBytes});
  }
}

}  // namespace warpglass::sim
