#include "program/runtime/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>

#include "warpglass/text.h"

namespace warpglass::runtime {
namespace {

using wire::Order;

constexpr std::size_t kChannelBufferBytes = 64 << 10;

Order orderForRows(Order::Kind kind, Address address, std::int64_t pitch, Rows rows) {
  return {kind, address, static_cast<std::uint64_t>(rows.bytes), static_cast<std::uint64_t>(rows.count),
          static_cast<std::uint64_t>(pitch)};
}

}  // namespace

Channel::Channel(FileDescriptor socket, std::stop_token stop)
    : socket_(std::move(socket)), stop_(std::move(stop)), incoming_(kChannelBufferBytes) {}

void Channel::await(short event) const {
  pollfd waiting{.fd = descriptor(), .events = event};
  do {
    if (stop_.stop_requested()) throw Stopped();
  } while (poll(&waiting, 1, kStopPollMilliseconds) <= 0);
}

void Channel::send(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(descriptor(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent > 0) {
      bytes = bytes.subspan(sent);
    } else if (sent < 0 && (errno == EAGAIN || errno == EINTR)) {
      await(POLLOUT);
    } else {
      throw Hangup();
    }
  }
}

void Channel::flush() {
  send(outgoing_);
  outgoing_.clear();
}

void Channel::put(std::span<const std::byte> bytes) {
  if (outgoing_.size() + bytes.size() > kChannelBufferBytes) flush();
  if (bytes.size() > kChannelBufferBytes) return send(bytes);
  outgoing_.insert(outgoing_.end(), bytes.begin(), bytes.end());
}

void Channel::put(const Order& order) { put(std::as_bytes(std::span(&order, 1))); }

void Channel::take(std::span<std::byte> bytes) {
  while (!bytes.empty()) {
    if (hasUnread()) {
      const std::size_t piece = std::min(bytes.size(), received_ - taken_);
      std::copy_n(incoming_.data() + taken_, piece, bytes.data());
      taken_ += piece;
      bytes = bytes.subspan(piece);
      continue;
    }
    if (stop_.stop_requested()) throw Stopped();
    const bool direct = bytes.size() >= incoming_.size();
    const std::span<std::byte> room = direct ? bytes : incoming_;
    const ssize_t received = recv(descriptor(), room.data(), room.size(), MSG_DONTWAIT);
    if (received < 0 && (errno == EAGAIN || errno == EINTR)) {
      await(POLLIN);
    } else if (received <= 0) {
      throw Hangup();
    } else if (direct) {
      bytes = bytes.subspan(received);
    } else {
      taken_ = 0;
      received_ = received;
    }
  }
}

template <class T>
T Channel::take() {
  T value{};
  take(std::as_writable_bytes(std::span(&value, 1)));
  return value;
}

Reach Channel::takeTransfer() {
  const auto transfer = take<wire::Transfer>();
  return {transfer.failed != 0 ? std::optional(transfer.address) : std::nullopt, transfer.blockBytes};
}

Request Channel::receive() {
  const auto message = take<wire::Message>();
  if (message.kind > wire::Message::Kind::Returned || message.frames > wire::kMaxFrames ||
      message.nameBytes > wire::kMaxNameBytes || message.argumentBytes > wire::kMaxArgumentBytes) {
    throw Garbled();
  }
  Request request{message.kind, std::vector<Address>(message.frames), std::string(message.nameBytes, '\0'),
                  std::vector<std::byte>(message.argumentBytes)};
  take(std::as_writable_bytes(std::span(request.frames)));
  take(std::as_writable_bytes(std::span(request.name)));
  take(request.arguments);
  return request;
}

void Channel::answer(std::span<const std::byte> result, bool watching) {
  put({.kind = Order::Kind::Return, .bytes = result.size(), .count = watching});
  put(result);
  flush();
}

Reach Channel::read(Address from, std::int64_t fromPitch, std::byte* to, std::int64_t toPitch, Rows rows) {
  put(orderForRows(Order::Kind::Read, from, fromPitch, rows));
  flush();
  for (std::int64_t row = 0; row < rows.count; ++row) take(std::span(to + row * toPitch, rows.bytes));
  return takeTransfer();
}

Reach Channel::write(Address to, std::int64_t toPitch, const std::byte* from, std::int64_t fromPitch, Rows rows) {
  put(orderForRows(Order::Kind::Write, to, toPitch, rows));
  for (std::int64_t row = 0; row < rows.count; ++row) put(std::span(from + row * fromPitch, rows.bytes));
  flush();
  return takeTransfer();
}

std::optional<Address> Channel::gather(Address pointers, const std::vector<std::span<std::byte>>& pieces) {
  for (std::size_t first = 0; first < pieces.size(); first += wire::kMaxGathered) {
    const auto batch =
        std::span(pieces).subspan(first, std::min<std::size_t>(pieces.size() - first, wire::kMaxGathered));
    put({.kind = Order::Kind::Gather, .address = pointers + first * sizeof(Address), .count = batch.size()});
    for (const std::span<std::byte> piece : batch) {
      const auto size = static_cast<std::uint32_t>(piece.size());
      put(std::as_bytes(std::span(&size, 1)));
    }
    flush();
    for (const std::span<std::byte> piece : batch) take(piece);
    if (const auto unreached = takeTransfer().failedAt) return unreached;
  }
  return std::nullopt;
}

Address Channel::keep(std::span<const std::byte> bytes) {
  put({.kind = Order::Kind::Keep, .bytes = bytes.size()});
  put(bytes);
  flush();
  return take<Address>();
}

void Channel::print(std::string_view text, bool asError) {
  if (text.empty()) return;
  put({.kind = Order::Kind::Print, .bytes = text.size(), .count = asError});
  put(std::as_bytes(std::span(text)));
}

void Channel::protect(Address address, std::int64_t bytes, wire::Protection protection) {
  put({Order::Kind::Protect, address, static_cast<std::uint64_t>(bytes), static_cast<std::uint64_t>(protection)});
}

void Channel::invoke(const Order& order) {
  put(order);
  flush();
}

}  // namespace warpglass::runtime
