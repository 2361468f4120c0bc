// What the engine and its NVRTC server tell each other. Each message is a packed list.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/descriptor.h"
#include "core/packing.h"

namespace warpglass::nvrtc {

constexpr int kSocket = 3;

/// The server's first message. Both are empty if the library is missing.
struct Greeting {
  std::string version, library;

  std::vector<std::string> items() const { return {version, library}; }
  static Greeting of(const std::vector<std::string>& items) { return {items.at(0), items.at(1)}; }
};

struct Request {
  std::string fileName, text, instantiation;
  std::vector<std::string> arguments, headerNames, headerTexts;
  std::optional<std::vector<std::string>> readable;  ///< The only folders that NVRTC may look into.
  double processorSeconds = 0;                       ///< Then the server ends by SIGPROF.

  std::vector<std::string> items() const {
    std::vector<std::string> all{fileName,
                                 text,
                                 instantiation,
                                 packed(arguments),
                                 packed(headerNames),
                                 packed(headerTexts),
                                 std::to_string(static_cast<long>(processorSeconds * 1000))};
    if (readable) all.push_back(packed(*readable));
    return all;
  }
  static Request of(const std::vector<std::string>& items) {
    return {items.at(0),
            items.at(1),
            items.at(2),
            unpacked(items.at(3)),
            unpacked(items.at(4)),
            unpacked(items.at(5)),
            items.size() > 7 ? std::optional(unpacked(items[7])) : std::nullopt,
            std::stod(items.at(6)) / 1000};
  }
};

struct Reply {
  std::string status;  ///< As NVRTC names it.
  std::string log, ptx, machineCode, loweredInstantiation;
  std::vector<std::string> filesSought;
  bool hasGrown = false;  ///< The server holds too much memory to be kept.

  std::vector<std::string> items() const {
    return {status, log, ptx, machineCode, loweredInstantiation, packed(filesSought), hasGrown ? "yes" : ""};
  }
  static Reply of(const std::vector<std::string>& items) {
    return {items.at(0), items.at(1),           items.at(2),         items.at(3),
            items.at(4), unpacked(items.at(5)), !items.at(6).empty()};
  }
};

template <class Message>
bool send(const FileDescriptor& socket, const Message& message) {
  return socket.sendAll(packed({packed(message.items())}));
}

/// Nothing if the other side is gone.
template <class Message>
std::optional<Message> receive(const FileDescriptor& socket) {
  std::size_t size = 0;
  if (!socket.readValue(size)) return std::nullopt;
  const std::string bytes = socket.readAll(size);
  return bytes.size() == size ? std::optional(Message::of(unpacked(bytes))) : std::nullopt;
}

}  // namespace warpglass::nvrtc
