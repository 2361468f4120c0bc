// What passes between a program's stand-in and the engine. Both run on one machine, so values go as they lie in memory.
//
// The program inherits the door, a socket of packets. Through it come the memory that both sides share, and go a
// stream socket for each thread and the files that hold the program's code. On its own socket a thread sends a
// Message, and then does as the engine's Orders say until one is Return.
#pragma once

#include <cstdint>

namespace warpglass::wire {

constexpr std::uint32_t kVersion = 2;
constexpr const char* kDoorVariable = "WARPGLASS_SOCKET";

/// Addresses for managed and pinned memory. Only what is allocated and touched takes room.
constexpr std::uint64_t kSharedBytes = std::uint64_t{256} << 30;

/// A packet through the door. Each brings one descriptor.
struct Knock {
  enum class Kind : std::uint32_t {
    Thread,  ///< `base` is where the shared memory lies in the program; 0 if it could not be mapped.
    Code,    ///< An ELF file, loaded at [begin, end) with its addresses moved by `base`.
  };
  std::uint32_t version = kVersion;
  Kind kind = Kind::Thread;
  std::uint64_t base = 0, begin = 0, end = 0;
};

constexpr std::uint32_t kMaxFrames = 64, kMaxNameBytes = 128, kMaxArgumentBytes = 512;

/// Followed by the frames, which are addresses of instructions from the innermost on, the name and the arguments.
struct Message {
  enum class Kind : std::uint32_t {
    Call,      ///< The arguments lie side by side with no padding.
    Fault,     ///< The arguments are a Fault. Returns a Sequel.
    Touch,     ///< The arguments are a Touch.
    Returned,  ///< From the function that an Order invoked. It gets no answer of its own.
  };
  Kind kind = Kind::Call;
  std::uint32_t frames = 0, nameBytes = 0, argumentBytes = 0;
};

/// A fatal signal.
struct Fault {
  enum class Access : std::uint32_t { Unknown, Read, Write };
  std::int32_t signal = 0;
  Access access = Access::Unknown;
  std::uint64_t hasAddress = 0, address = 0;  ///< An x86-64 does not tell an address that no page could have.
  std::uint64_t stackPointer = 0;
  std::uint64_t registers[16] = {};
};

enum class Protection : std::uint64_t { None, Read, ReadWrite };

struct Sequel {
  enum class Kind : std::uint64_t {
    Die,
    Retry,
    Step,  ///< Retry, and after that one instruction give the page its protection back.
  };
  Kind kind = Kind::Die;
  std::uint64_t page = 0;
  Protection protection = Protection::ReadWrite;
};

/// The system is about to access shared memory for the program, and would fail where the program would get a signal.
struct Touch {
  std::uint64_t address = 0, bytes = 0, writes = 0;
};

constexpr std::uint32_t kMaxResultBytes = 32, kMaxGathered = 8192;

struct Order {
  enum class Kind : std::uint64_t {
    Return,        ///< `bytes` follow. `count` is 1 while any shared memory is being watched.
    Read,          ///< Send `count` rows of `bytes`, `pitch` apart, and a Transfer.
    Write,         ///< The same rows follow. Send a Transfer.
    Gather,        ///< `count` 32-bit sizes follow. Send what the pointers at `address` point to, and a Transfer.
    Keep,          ///< `bytes` follow. Keep them for good, and send their address.
    Print,         ///< `bytes` follow, for standard output, or if `count` is 1 for standard error.
    Protect,       ///< `count` is the Protection.
    HostFunction,  ///< Call `address` with `bytes`. Send Returned.
    Callback,      ///< Call `address` with the stream `count`, the status `pitch` and `bytes`. Send Returned.
  };
  Kind kind = Kind::Return;
  std::uint64_t address = 0, bytes = 0, count = 0, pitch = 0;
};

/// The first row's bytes that could not be reached end a transfer's effect, but not its length.
struct Transfer {
  std::uint64_t failed = 0, address = 0;
  std::uint64_t blockBytes = 0;  ///< Of the heap's block that begins at the Order's address, if one is known to.
};

}  // namespace warpglass::wire
