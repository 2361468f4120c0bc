#include "engine_link.h"

#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unwind.h>

#include <algorithm>
#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "faults.h"
#include "heap.h"
#include "packets.h"

namespace warpglass::stand_in {
namespace {

using wire::Order;

constexpr std::size_t kStagingBytes = 128 << 10, kSignalStackBytes = 128 << 10;

int door = -1;
std::byte* sharedMemory = nullptr;
std::atomic<bool> watching = false;
pthread_key_t linkKey;

template <class T>
T* pointerTo(std::uint64_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): the engine hands them back as numbers.
}

[[noreturn]] void engineIsGone() {
  raise(SIGKILL);
  _exit(EXIT_FAILURE);
}

thread_local sigjmp_buf* attempt = nullptr;

/// False if the action touched memory that it may not.
template <class Action>
bool tryTo(const Action& action) {
  sigjmp_buf way;
  sigjmp_buf* const outer = attempt;
  if (sigsetjmp(way, 0) != 0) {
    attempt = outer;
    return false;
  }
  attempt = &way;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  action();
  std::atomic_signal_fence(std::memory_order_seq_cst);
  attempt = outer;
  return true;
}

/// It lies in pages of its own, since a signal handler may have to make one.
class Link {
 public:
  static Link& ofThread() {
    if (current_) return *current_;
    void* pages = mmap(nullptr, sizeof(Link), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int ends[2];
    if (pages == MAP_FAILED || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
        !wire::Packet({.base = reinterpret_cast<std::uint64_t>(sharedMemory)}).send(door, ends[1])) {
      engineIsGone();
    }
    close(ends[1]);
    current_ = static_cast<Link*>(pages);
    current_->socket_ = ends[0];
    // Or else a stack that has overflowed could not be reported.
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
      stack = {.ss_sp = current_->signalStack_, .ss_size = kSignalStackBytes};
      sigaltstack(&stack, nullptr);
    }
    pthread_setspecific(linkKey, current_);
    return *current_;
  }

  /// When its thread ends, and in the child of a fork, which must not speak on its parent's socket.
  static void drop() {
    if (!current_) return;
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) == 0 && stack.ss_sp == current_->signalStack_) {
      stack.ss_flags = SS_DISABLE;
      sigaltstack(&stack, nullptr);
    }
    close(current_->socket_);
    munmap(current_, sizeof(Link));
    current_ = nullptr;
  }

  /// A signal in the middle of a conversation cannot start another.
  bool isBusy() const { return busy_; }

  void converse(wire::Message::Kind kind, std::string_view name, const Stack& stack,
                std::span<const std::byte> arguments, std::span<std::byte> result) {
    busy_ = true;
    name = name.substr(0, wire::kMaxNameBytes);
    put(wire::Message{kind, stack.size, static_cast<std::uint32_t>(name.size()),
                      static_cast<std::uint32_t>(arguments.size())});
    put(stack.frames, stack.size * sizeof *stack.frames);
    put(name.data(), name.size());
    put(arguments.data(), arguments.size());
    Order order;
    do {
      flush();
      take(&order, sizeof order);
      obey(order);
    } while (order.kind != Order::Kind::Return);
    std::byte returned[wire::kMaxResultBytes] = {};
    take(returned, std::min<std::size_t>(order.bytes, sizeof returned));
    std::copy_n(returned, result.size(), result.data());
    busy_ = false;
  }

 private:
  void obey(const Order& order) {
    switch (order.kind) {
      case Order::Kind::Return: watching = order.count != 0; break;
      case Order::Kind::Read: read(order); break;
      case Order::Kind::Write: write(order); break;
      case Order::Kind::Gather: gather(order); break;
      case Order::Kind::Keep: keep(order); break;
      case Order::Kind::Print: print(order); break;
      case Order::Kind::Protect: protect(order.address, order.bytes, wire::Protection{order.count}); break;
      case Order::Kind::HostFunction:
      case Order::Kind::Callback: invoke(order); break;
    }
  }

  void read(const Order& order) {
    transfer_ = {.blockBytes = heapBlockBytes(order.address)};
    for (std::uint64_t row = 0; row < order.count; ++row) putCarefully(order.address + row * order.pitch, order.bytes);
    put(transfer_);
  }

  void gather(const Order& order) {
    transfer_ = {};
    take(sizes_, order.count * sizeof *sizes_);
    for (std::uint64_t index = 0; index < order.count; ++index) {
      std::uint64_t pointer = 0;
      copyCarefully(&pointer, pointerTo<std::uint64_t>(order.address) + index, sizeof pointer, order.address);
      putCarefully(pointer, sizes_[index]);
    }
    put(transfer_);
  }

  void write(const Order& order) {
    transfer_ = {.blockBytes = heapBlockBytes(order.address)};
    for (std::uint64_t row = 0; row < order.count; ++row) {
      std::uint64_t address = order.address + row * order.pitch;
      takePieces(order.bytes, [&](const std::byte* piece, std::size_t bytes) {
        copyCarefully(pointerTo<void>(address), piece, bytes, address);
        address += bytes;
      });
    }
    put(transfer_);
  }

  void keep(const Order& order) {
    void* kept = std::malloc(order.bytes);
    if (!kept) engineIsGone();
    take(kept, order.bytes);
    put(kept);
  }

  void print(const Order& order) {
    FILE* stream = order.count != 0 ? stderr : stdout;
    takePieces(order.bytes, [&](const std::byte* piece, std::size_t bytes) { std::fwrite(piece, 1, bytes, stream); });
  }

  void invoke(const Order& order) {
    busy_ = false;
    if (order.kind == Order::Kind::HostFunction) {
      pointerTo<void(void*)>(order.address)(pointerTo<void>(order.bytes));
    } else {
      pointerTo<void(void*, int, void*)>(order.address)(pointerTo<void>(order.count), static_cast<int>(order.pitch),
                                                        pointerTo<void>(order.bytes));
    }
    busy_ = true;
    put(wire::Message{wire::Message::Kind::Returned});
  }

  void copyCarefully(void* to, const void* from, std::size_t bytes, std::uint64_t programsAddress) {
    if (transfer_.failed == 0 && !tryTo([&] { std::memcpy(to, from, bytes); }))
      transfer_ = {1, programsAddress, transfer_.blockBytes};
  }

  template <class Fill>
  void putPieces(std::size_t bytes, const Fill& fill) {
    for (std::size_t done = 0; done < bytes;) {
      if (outgoing_ == kStagingBytes) flush();
      const std::size_t piece = std::min(bytes - done, kStagingBytes - outgoing_);
      fill(out_ + outgoing_, done, piece);
      outgoing_ += piece;
      done += piece;
    }
  }

  void put(const void* from, std::size_t bytes) {
    putPieces(bytes, [&](std::byte* to, std::size_t done, std::size_t piece) {
      std::memcpy(to, static_cast<const std::byte*>(from) + done, piece);
    });
  }

  template <class T>
  void put(const T& value) {
    put(static_cast<const void*>(&value), sizeof value);
  }

  void putCarefully(std::uint64_t address, std::size_t bytes) {
    putPieces(bytes, [&](std::byte* to, std::size_t done, std::size_t piece) {
      copyCarefully(to, pointerTo<void>(address + done), piece, address + done);
    });
  }

  void flush() {
    for (std::size_t done = 0; done < outgoing_;) {
      const ssize_t sent = TEMP_FAILURE_RETRY(send(socket_, out_ + done, outgoing_ - done, MSG_NOSIGNAL));
      if (sent < 0) engineIsGone();
      done += sent;
    }
    outgoing_ = 0;
  }

  template <class Use>
  void takePieces(std::size_t bytes, const Use& use) {
    while (bytes > 0) {
      if (taken_ == incoming_) {
        const ssize_t received = TEMP_FAILURE_RETRY(recv(socket_, in_, kStagingBytes, 0));
        if (received <= 0) engineIsGone();
        taken_ = 0;
        incoming_ = received;
      }
      const std::size_t piece = std::min(bytes, incoming_ - taken_);
      use(in_ + taken_, piece);
      taken_ += piece;
      bytes -= piece;
    }
  }

  void take(void* to, std::size_t bytes) {
    auto* next = static_cast<std::byte*>(to);
    takePieces(bytes, [&](const std::byte* piece, std::size_t length) { next = std::copy_n(piece, length, next); });
  }

  static inline thread_local Link* current_ = nullptr;

  int socket_;
  bool busy_;
  wire::Transfer transfer_;
  std::size_t outgoing_, incoming_, taken_;
  std::uint32_t sizes_[wire::kMaxGathered];
  std::byte out_[kStagingBytes], in_[kStagingBytes];
  alignas(64) std::byte signalStack_[kSignalStackBytes];
};

int announceObject(dl_phdr_info* object, std::size_t, void* loadsSeen) {
  auto& [seen, now] = *static_cast<std::pair<unsigned long long, unsigned long long>*>(loadsSeen);
  now = object->dlpi_adds;
  if (now == seen) return 1;
  wire::Knock knock{.kind = wire::Knock::Kind::Code, .base = object->dlpi_addr, .begin = ~std::uint64_t{0}};
  for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    knock.begin = std::min<std::uint64_t>(knock.begin, knock.base + segment.p_vaddr);
    knock.end = std::max<std::uint64_t>(knock.end, knock.base + segment.p_vaddr + segment.p_memsz);
  }
  const auto own = reinterpret_cast<std::uint64_t>(&door);
  if (own >= knock.begin && own < knock.end) return 0;
  const int file = open(*object->dlpi_name ? object->dlpi_name : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  wire::Packet(knock).send(door, file);
  close(file);
  return 0;
}

[[gnu::constructor]] void start() {
  const char* number = std::getenv(wire::kDoorVariable);
  if (!number) return;
  const int inherited = std::atoi(number);
  int memory = -1;
  wire::Packet welcome;
  if (welcome.receive(inherited, memory) != sizeof welcome.knock) return;
  door = inherited;
  fcntl(door, F_SETFD, FD_CLOEXEC);
  unsetenv(wire::kDoorVariable);

  void* pages = mmap(nullptr, wire::kSharedBytes, PROT_NONE, MAP_SHARED | MAP_NORESERVE, memory, 0);
  close(memory);
  if (pages != MAP_FAILED) {
    sharedMemory = static_cast<std::byte*>(pages);
    madvise(pages, wire::kSharedBytes, MADV_DONTDUMP);
  }
  // As on a terminal, so that what was printed outlives a crash.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  pthread_key_create(&linkKey, [](void*) { Link::drop(); });
  pthread_atfork(nullptr, nullptr, Link::drop);
  announceCode();
  Link::ofThread();
  catchFaults();
}

}  // namespace

void Stack::capture() {
  size = 0;
  const auto note = [](_Unwind_Context* frame, void* self) {
    auto& stack = *static_cast<Stack*>(self);
    int interrupted = 0;
    const std::uint64_t address = _Unwind_GetIPInfo(frame, &interrupted);
    // A return address may already belong to the next line.
    stack.frames[stack.size++] = address - (interrupted != 0 ? 0 : 1);
    return stack.size < wire::kMaxFrames ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  if (door >= 0) tryTo([&] { _Unwind_Backtrace(note, this); });
}

bool ask(wire::Message::Kind kind, std::string_view name, const Stack& stack, std::span<const std::byte> arguments,
         std::span<std::byte> result) {
  if (door < 0) return false;
  const int error = errno;
  int cancellable = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellable);
  Link& link = Link::ofThread();
  const bool free = !link.isBusy();
  if (free) link.converse(kind, name, stack, arguments, result);
  pthread_setcancelstate(cancellable, nullptr);
  errno = error;
  return free;
}

void announceCode() {
  // Only constructors call this, and the loader runs those one at a time.
  static std::pair<unsigned long long, unsigned long long> loads;
  if (door < 0) return;
  dl_iterate_phdr(announceObject, &loads);
  loads.first = loads.second;
}

void protect(std::uint64_t address, std::uint64_t bytes, wire::Protection protection) {
  constexpr int kRights[] = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE};
  mprotect(pointerTo<void>(address), bytes, kRights[static_cast<int>(protection)]);
}

bool isWatched(const void* address) {
  const auto offset = reinterpret_cast<std::uint64_t>(address) - reinterpret_cast<std::uint64_t>(sharedMemory);
  return watching && offset < wire::kSharedBytes;
}

void abandonAttempt() {
  if (attempt) siglongjmp(*attempt, 1);
}

}  // namespace warpglass::stand_in
