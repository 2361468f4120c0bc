// Defines a library's function as one that sends its name and its arguments to the engine.
#pragma once

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "engine_link.h"

namespace warpglass::stand_in {

/// False if there is no engine to ask.
bool forward(std::string_view name, std::span<const std::byte> arguments, std::span<std::byte> result);
int statusWithoutEngine(std::string_view name);

using AnyFunction = void (*)();

template <const char* kName, class Signature>
struct Forwarder;

template <const char* kName, class Result, class... Argument>
struct Forwarder<kName, Result(Argument...)> {
  static Result call(Argument... argument) {
    // NOLINTBEGIN(bugprone-sizeof-expression,bugprone-multi-level-implicit-pointer-conversion): pointers go as they
    // are.
    constexpr std::size_t kBytes = (sizeof(Argument) + ... + 0);
    static_assert(kBytes <= wire::kMaxArgumentBytes);
    std::byte packed[kBytes + 1] = {};
    [[maybe_unused]] std::byte* next = packed;
    ((std::memcpy(next, &argument, sizeof(Argument)), next += sizeof(Argument)), ...);
    if constexpr (std::is_void_v<Result>) {
      forward(kName, {packed, kBytes}, {});
    } else {
      static_assert(sizeof(Result) <= wire::kMaxResultBytes);
      Result result{};
      if (forward(kName, {packed, kBytes}, std::as_writable_bytes(std::span(&result, 1)))) return result;
      if constexpr (std::is_enum_v<Result>) return static_cast<Result>(statusWithoutEngine(kName));
      if constexpr (std::is_same_v<Result, const char*>) return "this program must be run with warpglass-cli exec";
      return result;
    }
    // NOLINTEND(bugprone-sizeof-expression,bugprone-multi-level-implicit-pointer-conversion)
  }
};

}  // namespace warpglass::stand_in

namespace undeclared {}
using namespace undeclared;  // Where ::name finds a function that no included header declares.

/// The loader asks an indirect function for its address, which lets a template define a symbol of the C library.
#define WARPGLASS_FORWARD(symbol, declared)                                                                \
  namespace undeclared {                                                                                   \
  int declared();                                                                                          \
  }                                                                                                        \
  static constexpr char name_##symbol[] = #symbol;                                                         \
  extern "C" {                                                                                             \
  [[gnu::used]] static warpglass::stand_in::AnyFunction resolve_##symbol() __asm__("resolve_" #symbol);    \
  static warpglass::stand_in::AnyFunction resolve_##symbol() {                                             \
    using Forwarder = warpglass::stand_in::Forwarder<name_##symbol, decltype(::declared)>;                 \
    return reinterpret_cast<warpglass::stand_in::AnyFunction>(&Forwarder::call);                           \
  }                                                                                                        \
  [[gnu::visibility("default"), gnu::ifunc("resolve_" #symbol)]] void forward_##symbol() __asm__(#symbol); \
  }
