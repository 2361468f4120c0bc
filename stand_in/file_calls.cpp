// Where the program would get a signal for touching a watched page, the system's own access just fails. So the calls
// that move a file's bytes announce theirs.
#include <dlfcn.h>
#include <sys/uio.h>

#include <cstdio>

#include "engine_link.h"

namespace warpglass::stand_in {
namespace {

constexpr bool kFills = true, kDrains = false;

void announceTouch(const void* buffer, std::size_t bytes, bool writes) {
  if (!isWatched(buffer)) return;
  const wire::Touch touch{reinterpret_cast<std::uint64_t>(buffer), bytes, writes};
  Stack stack;
  stack.capture();
  ask(wire::Message::Kind::Touch, {}, stack, std::as_bytes(std::span(&touch, 1)), {});
}

void announceTouches(const iovec* parts, int count, bool writes) {
  for (int part = 0; part < count; ++part) announceTouch(parts[part].iov_base, parts[part].iov_len, writes);
}

}  // namespace

// Defined under another name, since the C library's headers may define the function inline.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WARPGLASS_PRECEDE(Result, name, parameters, arguments, announcement)                  \
  [[gnu::visibility("default")]] Result precede_##name parameters __asm__(#name);             \
  Result precede_##name parameters {                                                          \
    static const auto next = reinterpret_cast<Result(*) parameters>(dlsym(RTLD_NEXT, #name)); \
    announcement;                                                                             \
    return next arguments;                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
WARPGLASS_PRECEDE(ssize_t, read, (int file, void* to, size_t bytes), (file, to, bytes),
                  announceTouch(to, bytes, kFills))
WARPGLASS_PRECEDE(ssize_t, __read_chk, (int file, void* to, size_t bytes, size_t room), (file, to, bytes, room),
                  announceTouch(to, bytes, kFills))
WARPGLASS_PRECEDE(ssize_t, pread, (int file, void* to, size_t bytes, off_t at), (file, to, bytes, at),
                  announceTouch(to, bytes, kFills))
WARPGLASS_PRECEDE(ssize_t, pread64, (int file, void* to, size_t bytes, off64_t at), (file, to, bytes, at),
                  announceTouch(to, bytes, kFills))
WARPGLASS_PRECEDE(ssize_t, readv, (int file, const iovec* parts, int count), (file, parts, count),
                  announceTouches(parts, count, kFills))
WARPGLASS_PRECEDE(size_t, fread, (void* to, size_t size, size_t count, FILE* file), (to, size, count, file),
                  announceTouch(to, size * count, kFills))
WARPGLASS_PRECEDE(size_t, __fread_chk, (void* to, size_t room, size_t size, size_t count, FILE* file),
                  (to, room, size, count, file), announceTouch(to, size * count, kFills))
WARPGLASS_PRECEDE(ssize_t, write, (int file, const void* from, size_t bytes), (file, from, bytes),
                  announceTouch(from, bytes, kDrains))
WARPGLASS_PRECEDE(ssize_t, pwrite, (int file, const void* from, size_t bytes, off_t at), (file, from, bytes, at),
                  announceTouch(from, bytes, kDrains))
WARPGLASS_PRECEDE(ssize_t, pwrite64, (int file, const void* from, size_t bytes, off64_t at), (file, from, bytes, at),
                  announceTouch(from, bytes, kDrains))
WARPGLASS_PRECEDE(ssize_t, writev, (int file, const iovec* parts, int count), (file, parts, count),
                  announceTouches(parts, count, kDrains))
WARPGLASS_PRECEDE(size_t, fwrite, (const void* from, size_t size, size_t count, FILE* file), (from, size, count, file),
                  announceTouch(from, size * count, kDrains))
// clang-format on

}  // namespace warpglass::stand_in
