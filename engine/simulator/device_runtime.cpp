#include "simulator/device_runtime.h"

#include <fmt/core.h>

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
.extern .func __cudaCDP2GetParameterBufferV2();
.extern .func __cudaCDP2LaunchDeviceV2();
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

/// A copy or a fill is a launch, so that it keeps its place among the others. `take` sets %byte, at offset %at.
std::string transferPtx(const std::string& name, const std::string& parameters, const std::string& take) {
  return fmt::format(R"(
.entry ${0}(.param .b64 to, .param .b64 from, .param .b64 size) {{
  .reg .b64 %to, %from, %size, %at, %place; .reg .b32 %byte; .reg .pred %p;
  ld.param.b64 %to, [to]; ld.param.b64 %from, [from]; ld.param.b64 %size, [size];
  cvt.u64.u32 %at, %tid.x;
  setp.ge.u64 %p, %at, %size; @%p ret;
next:
  {2}
  add.u64 %place, %to, %at; st.u8 [%place], %byte;
  add.u64 %at, %at, 32; setp.lt.u64 %p, %at, %size; @%p bra next;
}}
.func (.param .b32 status) __cudaCDP2{0}(.param .b64 to, .param .b64 from, .param .b64 size, {1}) {{
  .reg .b64 %buffer, %word; .reg .pred %p; .param .b64 kernel, buffer; .param .b8 grid[12], block[12]; .param .b32 shared;
  st.param.b64 [kernel], ${0}; st.param.b32 [shared], 0;
  st.param.b32 [grid], 1; st.param.b32 [grid+4], 1; st.param.b32 [grid+8], 1;
  st.param.b32 [block], 32; st.param.b32 [block+4], 1; st.param.b32 [block+8], 1;
  call (buffer), __cudaCDP2GetParameterBufferV2, (kernel, grid, block, shared);
  ld.param.b64 %buffer, [buffer];
  st.param.b32 [status], 69; setp.eq.u64 %p, %buffer, 0; @%p ret;
  ld.param.b64 %word, [to]; st.b64 [%buffer], %word;
  ld.param.b64 %word, [from]; st.b64 [%buffer+8], %word;
  ld.param.b64 %word, [size]; st.b64 [%buffer+16], %word;
  call (status), __cudaCDP2LaunchDeviceV2, (buffer, stream);
}})",
                     name, parameters, take);
}

void addRuntimeCalls(ptx::Unit& unit) {
  const auto isCall = [](const ptx::Function& function) { return function.name.starts_with("__cudaCDP2"); };
  const auto isDefinedCall = [&](const ptx::Function& function) { return isCall(function) && function.hasBody; };
  if (std::ranges::none_of(unit.functions, isCall) || std::ranges::any_of(unit.functions, isDefinedCall)) return;
  static const std::string text = runtimeCallsPtx() +
                                  transferPtx("MemcpyAsync", ".param .b32 kind, .param .b64 stream",
                                              "add.u64 %place, %from, %at; ld.u8 %byte, [%place];") +
                                  transferPtx("MemsetAsync", ".param .b64 stream", "cvt.u32.u64 %byte, %from;");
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
