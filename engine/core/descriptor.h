// An open file, pipe or socket.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace warpglass {

class FileDescriptor {
 public:
  FileDescriptor() = default;
  explicit FileDescriptor(int number) : number_(number) {}
  FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  FileDescriptor& operator=(FileDescriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~FileDescriptor() {
    if (number_ >= 0) ::close(number_);
  }

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  /// The number of bytes read: 0 at the end, negative on failure.
  ssize_t readSome(char* to, std::size_t bytes) const { return TEMP_FAILURE_RETRY(::read(number_, to, bytes)); }

  /// Up to the end of the stream, a failure or that many bytes.
  std::string readAll(std::size_t mostBytes = std::string::npos) const {
    std::string bytes;
    std::array<char, 1 << 16> chunk;
    for (ssize_t count = 0; bytes.size() < mostBytes; bytes.append(chunk.data(), count)) {
      count = readSome(chunk.data(), std::min(chunk.size(), mostBytes - bytes.size()));
      if (count <= 0) break;
    }
    return bytes;
  }

  /// False if the stream ends first.
  template <class Plain>
  bool readValue(Plain& value) const {
    return readAll(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value) == sizeof value;
  }

  /// To a socket. False, and no SIGPIPE, if the other end is gone.
  bool sendAll(std::string_view bytes) const {
    for (ssize_t sent = 0; !bytes.empty(); bytes.remove_prefix(sent)) {
      sent = TEMP_FAILURE_RETRY(::send(number_, bytes.data(), bytes.size(), MSG_NOSIGNAL));
      if (sent < 0) return false;
    }
    return true;
  }

  template <class Plain>
  bool sendValue(const Plain& value) const {
    return sendAll({reinterpret_cast<const char*>(&value), sizeof value});
  }

  /// False on failure, with the cause in errno.
  bool writeAll(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = TEMP_FAILURE_RETRY(::write(number_, bytes.data(), bytes.size()));
      if (written < 0) return false;
      bytes.remove_prefix(written);
    }
    return true;
  }

 private:
  int number_ = -1;
};

inline std::string systemMessage(int error = errno) { return std::generic_category().message(error); }

}  // namespace warpglass
