// An open file, pipe or socket.
#pragma once

#include <unistd.h>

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
