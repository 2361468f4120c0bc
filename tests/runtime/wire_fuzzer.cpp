// Whatever a program sends, the engine serves it, refuses it or breaks off, and comes to no harm.
// The first byte chooses: the rest goes on the wire as it is, or is a tracer's, or picks calls and their arguments.
#include <fatbinary_section.h>
#include <poll.h>
#include <sys/socket.h>

#include <cstring>
#include <map>
#include <thread>

#include "../../stand_in/packets.h"
#include "program/building/elf_file.h"
#include "program/gpu_trace.h"
#include "program/runtime/channel.h"

namespace warpglass::runtime {
namespace {

constexpr std::string_view kFuzzedPtx = R"(.version 8.0
.target sm_75
.address_size 64
.global .align 4 .b8 table[64];
.visible .entry fill(.param .u64 out) {
  .reg .b32 %r<2>;
  .reg .b64 %rd<4>;
  ld.param.u64 %rd1, [out];
  mov.u32 %r1, %tid.x;
  mul.wide.u32 %rd2, %r1, 4;
  add.s64 %rd3, %rd1, %rd2;
  st.global.u32 [%rd3], %r1;
  ret;
})";

// The program's memory. Calls are given pointers to its slots; its code lies after them.
constexpr Address kSlots = 1 << 20, kSlotBytes = 256, kSlotCount = 16, kWrapper = kSlots + kSlotBytes * kSlotCount,
                  kNames = kWrapper + 64, kFatBinary = kNames + 64, kMemoryEnd = kSlots + (16 << 10);
constexpr Address kFuzzedShared = Address{1} << 44;
constexpr int kPatienceMilliseconds = 300;

template <class... Plain>
std::string wireBytesOf(const Plain&... values) {
  return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

std::pair<FileDescriptor, FileDescriptor> joinedSockets() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) std::abort();
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

/// One thread of a program, in the place of the stand-in. Throws Hangup once the engine is done with it or too slow.
class FakeProgram {
 public:
  explicit FakeProgram(FileDescriptor socket) : socket_(std::move(socket)) {}

  std::vector<Address> learnt{0};  ///< The handles and addresses that calls have given it.

  void send(std::string_view bytes) const {
    if (!socket_.sendAll(bytes)) throw Hangup();
  }

  void store(Address to, std::string_view bytes) {
    if (holds(to, bytes.size())) memory_.replace(to - kSlots, bytes.size(), bytes);
  }

  Address call(const std::string& name, const std::string& arguments) {
    send(wireBytesOf(wire::Message{.nameBytes = static_cast<std::uint32_t>(name.size()),
                                   .argumentBytes = static_cast<std::uint32_t>(arguments.size())}) +
         name + arguments);
    for (;;) {
      const auto order = valueIn<wire::Order>(take(sizeof(wire::Order)));
      if (order.kind == wire::Order::Kind::Return) return valueIn<Address>(take(order.bytes));
      obey(order);
    }
  }

  /// The kernel gets the first slot's address, and the variable the second's.
  void registerCode() {
    store(kWrapper, wireBytesOf(FATBINC_MAGIC, FATBINC_VERSION, kFatBinary));
    store(kNames, std::string("fill") + '\0' + "table");
    const std::uint64_t bytes = kFuzzedPtx.size() + 1;
    store(kFatBinary, wireBytesOf(0xba55ed50U, 1 | 16 << 16, bytes + 16, 1, 16, bytes).append(kFuzzedPtx));
    const Address unit = call("__cudaRegisterFatBinary", wireBytesOf(kWrapper)), none = 0;
    call("__cudaRegisterFunction", wireBytesOf(unit, kSlots, none, kNames, 0, none, none, none, none, none));
    call("__cudaRegisterVar", wireBytesOf(unit, kSlots + kSlotBytes, none, kNames + 5, 0, Address{64}, 0, 0));
  }

 private:
  template <class Plain>
  static Plain valueIn(std::string_view bytes) {
    Plain value{};
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  static bool holds(Address at, Address bytes) { return at >= kSlots && at <= kMemoryEnd && bytes <= kMemoryEnd - at; }

  std::string load(Address from, Address bytes) const {
    return holds(from, bytes) ? memory_.substr(from - kSlots, bytes) : std::string(bytes, '\0');
  }

  std::string take(std::size_t bytes) const {
    if (bytes == 0) return {};
    pollfd waiting{.fd = socket_.number(), .events = POLLIN};
    if (poll(&waiting, 1, kPatienceMilliseconds) <= 0) throw Hangup();
    std::string taken = socket_.readAll(bytes);
    if (taken.size() < bytes) throw Hangup();
    return taken;
  }

  void obey(const wire::Order& order) {
    using enum wire::Order::Kind;
    if (order.kind == HostFunction || order.kind == Callback) {
      return send(wireBytesOf(wire::Message{.kind = wire::Message::Kind::Returned}));
    }
    if (order.kind == Protect) return;
    if (order.bytes > 1 << 20 || order.count > 1 << 10) throw Hangup();
    if (order.kind == Keep || order.kind == Print) {
      take(order.bytes);
      return send(order.kind == Keep ? wireBytesOf(kNames) : "");
    }
    const std::string sizes = take(order.kind == Gather ? order.count * 4 : 0);
    wire::Transfer transfer;
    for (Address row = 0; row < order.count; ++row) {
      Address at = order.address + row * order.pitch, bytes = order.bytes;
      if (order.kind == Gather) {
        at = valueIn<Address>(load(order.address + row * sizeof at, sizeof at));
        bytes = valueIn<std::uint32_t>(sizes.substr(row * 4));
      }
      if (!holds(at, bytes)) transfer = {1, at};
      if (order.kind != Write) {
        send(load(at, bytes));
        continue;
      }
      const std::string written = take(bytes);
      store(at, written);
      if (bytes == sizeof(Address)) learnt.push_back(valueIn<Address>(written));
    }
    send(wireBytesOf(transfer));
  }

  FileDescriptor socket_;
  std::string memory_ = std::string(kMemoryEnd - kSlots, '\0');
};

Server::Ending serveFake(const std::function<void(FakeProgram&)>& behave) {
  Server server({.unitOf =
                     [](std::string_view ptx) {
                       return UnitCode{[text = std::string(ptx)] { return text; },
                                       [](const std::string&) { return KernelResources{.registers = 16}; }};
                     },
                 .estimates = false,
                 .deviceBytes = 64 << 20});
  auto [ours, theirs] = joinedSockets();
  {
    const FileDescriptor door = server.takeProgramsSocket();
    int memory = -1;
    wire::Packet().receive(door.number(), memory);
    const FileDescriptor shared(memory), sent = std::move(theirs);
    wire::Packet({.base = kFuzzedShared}).send(door.number(), sent.number());
  }
  const std::stop_source stop;
  const std::jthread thread([&, socket = std::move(ours), stop = stop]() mutable {
    FakeProgram program(std::move(socket));
    try {
      behave(program);
    } catch (const Hangup&) {
      stop.request_stop();
    }
  });
  const Server::Ending ending = server.serve({.stop = stop.get_token()});
  server.finish({}, {.stop = stop.get_token()});
  return ending;
}

/// The one size of arguments that the engine takes for that function.
std::size_t argumentBytesOf(const std::string& name) {
  static std::map<std::string, std::size_t> known;
  if (const auto found = known.find(name); found != known.end()) return found->second;
  std::size_t bytes = 0;
  const auto tryCall = [&](FakeProgram& program) {
    program.send(wireBytesOf(wire::Message{.nameBytes = static_cast<std::uint32_t>(name.size()),
                                           .argumentBytes = static_cast<std::uint32_t>(bytes)}) +
                 name + std::string(bytes, '\0'));
  };
  while (bytes < wire::kMaxArgumentBytes && serveFake(tryCall) == Server::Ending::Broken) bytes += 4;
  return known[name] = bytes;
}

/// Those that take arguments, which leaves out nearly all that the engine declines.
const std::vector<std::string>& servedFunctions() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all = program::exportedFunctionsOf(WARPGLASS_STAND_IN);
    std::erase_if(all, [](const std::string& name) {
      return name.find("cu") > 2 || name.find("_pt") != std::string::npos || argumentBytesOf(name) == 0;
    });
    return all;
  }();
  return names;
}

class Script {
 public:
  explicit Script(std::string_view bytes) : bytes_(bytes) {}

  void play(FakeProgram& program) {
    program.registerCode();
    while (!bytes_.empty()) {
      const Address choice = next(2) % (servedFunctions().size() + kSlotCount * 4);
      if (choice < servedFunctions().size()) {
        const std::string& name = servedFunctions()[choice];
        program.call(name, values(program, argumentBytesOf(name)));
      } else {
        program.store(kSlots + choice % kSlotCount * kSlotBytes, values(program, next(1)));
      }
    }
  }

 private:
  Address next(std::size_t bytes) {
    Address value = 0;
    bytes_.remove_prefix(bytes_.copy(reinterpret_cast<char*>(&value), bytes));
    return value;
  }

  std::string values(const FakeProgram& program, std::size_t bytes) {
    std::string all;
    while (all.size() < bytes) {
      const Address choice = next(1), small = choice / 8;
      const Address learnt = program.learnt[program.learnt.size() - 1 - small % program.learnt.size()];
      const Address wide[] = {kSlots + small % kSlotCount * kSlotBytes, learnt, small, small * 64};
      if (choice % 8 < 4) {
        all += wireBytesOf(wide[choice % 8]);
      } else if (choice % 8 == 4) {
        all += wireBytesOf((small % 2 == 0 ? learnt : 0) + next(8));
      } else {
        all += wireBytesOf(static_cast<std::uint32_t>(choice % 8 == 5 ? next(4) : small));
      }
    }
    return all.substr(0, bytes);
  }

  std::string_view bytes_;
};

void readAsTrace(std::string_view bytes) {
  auto [ours, theirs] = joinedSockets();
  ours.sendAll(bytes);
  ours = {};
  program::GpuTrace trace;
  trace.listen(theirs, {});
  trace.finish({}, [](const std::string&) { return std::nullopt; }, {});
}

}  // namespace
}  // namespace warpglass::runtime

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace warpglass::runtime;
  if (size == 0 || size > 1 << 14 || servedFunctions().empty()) return -1;
  const std::string_view rest(reinterpret_cast<const char*>(data) + 1, size - 1);
  if (data[0] % 16 == 0) {
    serveFake([&](FakeProgram& program) { program.send(rest); });
  } else if (data[0] % 16 == 1) {
    readAsTrace(rest);
  } else {
    serveFake([&](FakeProgram& program) { Script(rest).play(program); });
  }
  return 0;
}
