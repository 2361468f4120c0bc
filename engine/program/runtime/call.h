// One call of the program's, while it is being served.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "core/arithmetic.h"
#include "program/runtime/session.h"

namespace warpglass::runtime {

/// A pointer of the program's to a T.
template <class T>
struct Pointer {
  Address address = 0;

  explicit operator bool() const { return address != 0; }
};

/// For a pointer in a struct that was read from the program, and for one that is to be written to it.
template <class T>
Address addressOf(T* pointer) {
  return reinterpret_cast<Address>(pointer);
}
template <class T>
void setAddress(T*& pointer, Address address) {
  pointer = reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): it is only sent.
}

constexpr std::int64_t sizeFrom(std::uint64_t size) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(size, kSaturated));
}

class Call {
 public:
  Call(Session& session, HostThread& thread, std::string function, SourceLine source, bool defaultsToOwnStream);

  Session& session;
  HostThread& thread;
  const std::string function;
  const SourceLine source;
  /// What will be listed. The function that serves it fills in what it knows.
  ProgramCall entry;
  Address recordedEvent = 0;

  Channel& channel() { return thread.channel; }
  /// Lists it now, and not when it returns, so that what it sets off comes after it.
  void list();
  void leaveUnlisted() { isListed_ = true; }
  void report(FindingKind kind, Severity severity, Text message, Text remedy);

  // The host's memory. These throw Failure where the real runtime would fail or crash.
  void read(Address from, std::span<std::byte> bytes);
  void write(Address to, std::span<const std::byte> bytes);
  std::string readText(Address from);
  /// A copy in the program, which lasts.
  Address keep(std::string_view text);

  template <class T>
  T get(Pointer<T> pointer) {
    T value{};
    read(pointer.address, std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }
  template <class T>
  std::vector<T> get(Pointer<T> pointer, std::size_t count) {
    if (count > kMaxObjectsOfKind) fail(cudaErrorInvalidValue, say("A list of %1 items is too long.", count));
    std::vector<T> values(count);
    read(pointer.address, std::as_writable_bytes(std::span(values)));
    return values;
  }
  template <class T>
  void set(Pointer<T> pointer, const std::type_identity_t<T>& value) {
    write(pointer.address, std::as_bytes(std::span(&value, 1)));
  }
  template <class T>
  void setIfAsked(Pointer<T> pointer, const std::type_identity_t<T>& value) {
    if (pointer) set(pointer, value);
  }

  /// By its handle, which may be one of the default streams'.
  std::shared_ptr<Stream> stream(Address handle);
  /// Shows what kernels have printed, and throws Failure if one has faulted.
  void waitFor(Past past);
  void waitFor(Stream& stream);
  void waitForDevice();
  void showPrinted();
  /// For a call that cannot be captured, and that a capture in any stream therefore forbids.
  void requireNoCapture();

 private:
  std::byte* sharedBytesAt(Address address, std::size_t bytes, bool writes);

  const bool defaultsToOwnStream_;
  const double startUs_;
  bool isListed_ = false;
};

/// Spoils the capture, as such a call does on a GPU.
[[noreturn]] void failCapture(StreamCapture& capture, cudaError_t status, Text why);

Text hexadecimal(Address address);

}  // namespace warpglass::runtime
