// The engine's end of one thread's socket. Nothing that comes through it is trusted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "../../../stand_in/wire.h"
#include "core/descriptor.h"

namespace warpglass::runtime {

/// A pointer or a handle of the program's. The engine never follows one.
using Address = std::uint64_t;

constexpr int kStopPollMilliseconds = 20;

/// The thread has ended.
struct Hangup {};
/// What came is not what a stand-in sends.
struct Garbled {};

struct Request {
  wire::Message::Kind kind = wire::Message::Kind::Call;
  std::vector<Address> frames;
  std::string name;
  std::vector<std::byte> arguments;
};

/// Rows of bytes, evenly spaced.
struct Rows {
  std::int64_t bytes = 0, count = 1;
};

/// What the program says of a read or a write of its memory.
struct Reach {
  std::optional<Address> failedAt;  ///< The first address that it could not reach.
  std::uint64_t blockBytes = 0;     ///< Of the heap's block at whose start it began. 0 if the program knows of none.
};

/// Every function may throw Hangup and Stopped. Orders that need no answer go with the next that does.
class Channel {
 public:
  Channel(FileDescriptor socket, std::stop_token stop);

  int descriptor() const { return socket_.number(); }
  bool hasUnread() const { return taken_ < received_; }
  Request receive();  ///< Throws Garbled.
  void answer(std::span<const std::byte> result, bool watching);

  Reach read(Address from, std::int64_t fromPitch, std::byte* to, std::int64_t toPitch, Rows rows);
  Reach write(Address to, std::int64_t toPitch, const std::byte* from, std::int64_t fromPitch, Rows rows);
  /// Fills each piece from what the pointer of the same index in that array points to. Gives the first address that
  /// the program could not reach, if there was one.
  std::optional<Address> gather(Address pointers, const std::vector<std::span<std::byte>>& pieces);

  Address keep(std::span<const std::byte> bytes);
  void print(std::string_view text, bool asError);
  void protect(Address address, std::int64_t bytes, wire::Protection protection);
  /// The thread sends Returned when the function has.
  void invoke(const wire::Order& order);

 private:
  void put(std::span<const std::byte> bytes);
  void put(const wire::Order& order);
  void send(std::span<const std::byte> bytes);
  void flush();
  void take(std::span<std::byte> bytes);
  template <class T>
  T take();
  Reach takeTransfer();
  void await(short event) const;

  FileDescriptor socket_;
  std::stop_token stop_;
  std::vector<std::byte> outgoing_, incoming_;
  std::size_t received_ = 0, taken_ = 0;
};

}  // namespace warpglass::runtime
