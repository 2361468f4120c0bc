// The table of the functions that programs can call, and what their handlers share.
#pragma once

#include <cstring>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>

#include "library/libraries.h"

namespace warpglass::library {

/// What a handler throws in place of success. The status is in its own library's numbers.
struct Rejection {
  Answer::Kind kind;
  int status;
  Text why;
};

/// Each library's status for "not supported" is the status of this too.
[[noreturn]] inline void lack(Text what) { throw Rejection{Answer::Kind::Lacking, 0, std::move(what)}; }

/// A function's result that is no status.
struct Returned {
  std::uint64_t value = 0;
};

class Functions {
 public:
  using Handler = std::function<std::optional<Returned>(Caller&, std::span<const std::byte> arguments)>;

  /// After the Caller, the handler's parameters are the function's: an Address for a pointer or a handle, and an int
  /// for an enumeration. It returns nothing for success, or a Returned.
  template <class Lambda>
  void add(std::string name, Lambda handler) {
    addTyped(std::move(name), std::function(std::move(handler)));
  }

  const Handler* find(std::string_view name) const {
    const auto found = handlers_.find(name);
    return found == handlers_.end() ? nullptr : &found->second;
  }

 private:
  template <class Value>
  static Value take(std::span<const std::byte>& arguments) {
    Value value{};
    std::memcpy(&value, arguments.data(), sizeof value);
    arguments = arguments.subspan(sizeof value);
    return value;
  }

  template <class Result, class... Parameter>
  void addTyped(std::string name, std::function<Result(Caller&, Parameter...)> typed) {
    handlers_[std::move(name)] = [typed = std::move(typed)](Caller& caller, std::span<const std::byte> arguments) {
      if (arguments.size() != (sizeof(Parameter) + ... + 0)) {
        lack(say("Its arguments are not those that Warpglass was built for."));
      }
      // Braces take them from left to right.
      std::tuple<Caller&, Parameter...> values{caller, take<Parameter>(arguments)...};
      std::optional<Returned> returned;
      if constexpr (std::is_void_v<Result>) {
        std::apply(typed, values);
      } else {
        returned = std::apply(typed, values);
      }
      return returned;
    };
  }

  std::map<std::string, Handler, std::less<>> handlers_;
};

/// One of the libraries.
struct Family {
  std::string_view prefix;
  int notSupported = 0, executionFailed = 0;
  std::string_view (*nameOfStatus)(int status) = nullptr;
  /// Its handlers own their state.
  void (*addTo)(Functions& functions) = nullptr;
};

Family cublasFamily();
Family cudnnFamily();
Family curandFamily();
Family cusparseFamily();

template <class Value>
Value readValue(Caller& caller, Address from) {
  Value value{};
  caller.read(from, std::as_writable_bytes(std::span(&value, 1)));
  return value;
}

template <class Value>
void writeValue(Caller& caller, Address to, const Value& value) {
  caller.write(to, std::as_bytes(std::span(&value, 1)));
}

/// A library's objects, by handles that no memory has and that are never given twice.
template <class Object>
class Handles {
 public:
  static constexpr std::size_t kMost = 1 << 16;

  /// Each kind of object has a tag of its own, so that one's handle is not taken for another's.
  explicit Handles(std::uint8_t tag) : next_(0x4C00'0000'0000'0000 | Address{tag} << 48) {}

  Address add(Object object) {
    if (objects_.size() == kMost) lack(say("A program can have %1 of these at a time.", grouped(kMost)));
    objects_.emplace(next_ += 16, std::move(object));
    return next_;
  }
  Object* find(Address handle) {
    const auto found = objects_.find(handle);
    return found == objects_.end() ? nullptr : &found->second;
  }
  void erase(Address handle) { objects_.erase(handle); }

 private:
  Address next_;
  std::map<Address, Object> objects_;
};

inline Text whyNoObject(std::string_view name, Address handle) {
  return handle == 0 ? say("%1 is null.", name) : say("%1 was never created, or has been destroyed.", name);
}

inline Text whyWorkFailed() { return say("Its stream is not valid or is being captured, or the device has faulted."); }

}  // namespace warpglass::library
