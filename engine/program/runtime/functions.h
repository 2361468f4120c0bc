// The functions that a program may call, each with the function of the same name that serves it.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <cstring>
#include <numeric>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "program/runtime/call.h"

namespace warpglass::runtime {

class Functions {
 public:
  using Returned = std::vector<std::byte>;
  /// Whether it still works once a kernel has faulted.
  enum class After { Fails, Works };
  struct Served {
    /// Gives nothing where the result is the call's status.
    Returned (*serve)(Call& call, std::span<const std::byte> arguments) = nullptr;
    After afterFault = After::Fails;
  };

  /// The server takes the call and then the real function's parameters, with Pointer or Address for its pointers.
  template <class Real, auto kServer>
  void add(std::string_view name, After afterFault = After::Fails) {
    static_assert(bytesOfEach(static_cast<Real*>(nullptr)) == bytesOfEachAfterCall(kServer));
    served_[name] = {[](Call& call, std::span<const std::byte> arguments) { return unpack(kServer, call, arguments); },
                     afterFault};
  }

  /// For an older form of a function, which lacks the server's pointer at that place among the real parameters.
  template <class Real, auto kServer, std::size_t kPlace>
  void addWithoutPointer(std::string_view name) {
    static constexpr auto kBytes = bytesOfEachAfterCall(kServer);
    static_assert(bytesOfEach(static_cast<Real*>(nullptr)).size() + 1 == kBytes.size() &&
                  kBytes[kPlace] == sizeof(Address));
    served_[name] = {[](Call& call, std::span<const std::byte> arguments) {
      constexpr std::size_t kOffset = std::accumulate(kBytes.begin(), kBytes.begin() + kPlace, std::size_t{0});
      if (arguments.size() < kOffset) throw Garbled();
      std::vector<std::byte> whole(arguments.begin(), arguments.end());
      whole.insert(whole.begin() + kOffset, sizeof(Address), std::byte{0});
      return unpack(kServer, call, whole);
    }};
  }

  template <class T>
  static Returned bytesOf(const T& result) {
    const auto bytes = std::as_bytes(std::span(&result, 1));
    return {bytes.begin(), bytes.end()};
  }

  const Served* find(std::string_view name) const {
    const auto found = served_.find(name);
    return found != served_.end() ? &found->second : nullptr;
  }

 private:
  // NOLINTBEGIN(bugprone-sizeof-expression): it is the pointers that are sent.
  template <class Result, class... Parameter>
  static constexpr std::array<std::size_t, sizeof...(Parameter)> bytesOfEach(Result (*)(Parameter...)) {
    return {sizeof(Parameter)...};
  }
  // NOLINTEND(bugprone-sizeof-expression)
  template <class Result, class... Parameter>
  static constexpr std::array<std::size_t, sizeof...(Parameter)> bytesOfEachAfterCall(Result (*)(Call&, Parameter...)) {
    return {sizeof(Parameter)...};
  }

  template <class T>
  static T next(std::span<const std::byte>& bytes) {
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    bytes = bytes.subspan(sizeof value);
    return value;
  }

  template <class Result, class... Parameter>
  static Returned unpack(Result (*server)(Call&, Parameter...), Call& call, std::span<const std::byte> bytes) {
    if (bytes.size() != (sizeof(Parameter) + ... + 0)) throw Garbled();
    // Braces read them in order.
    const std::tuple<Call&, Parameter...> arguments{call, next<Parameter>(bytes)...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(server, arguments);
      return {};
    } else {
      return bytesOf(std::apply(server, arguments));
    }
  }

  std::unordered_map<std::string_view, Served> served_;
};

// CUDA 12's header makes some names stand for another symbol, which is what a program then calls.
#define WARPGLASS_SYMBOL(name) #name
#define WARPGLASS_SERVE(name, ...) \
  functions.add<decltype(::name), name>(WARPGLASS_SYMBOL(name) __VA_OPT__(, ) __VA_ARGS__)

// CUDA 13 gave the plain name to the form that takes the edges' data, at that place. CUDA 12 has it under a suffix.
#if CUDART_VERSION >= 13000
#define WARPGLASS_SERVE_WITH_EDGES(name, place, suffix) WARPGLASS_SERVE(name)
#else
#define WARPGLASS_SERVE_WITH_EDGES(name, place, suffix)         \
  functions.add<decltype(::name##suffix), name>(#name #suffix); \
  functions.addWithoutPointer<decltype(::name), name, place>(WARPGLASS_SYMBOL(name))
#endif

// In api/, a file each.
void addArrayFunctions(Functions& functions);
void addCopyFunctions(Functions& functions);
void addDeviceFunctions(Functions& functions);
void addGraphFunctions(Functions& functions);
void addKernelFunctions(Functions& functions);
void addMemoryFunctions(Functions& functions);
void addNodeFunctions(Functions& functions);
void addStreamFunctions(Functions& functions);

/// Serves it, lists it, and gives the finding if it fails.
Functions::Returned dispatch(Session& session, HostThread& thread, const Request& request);

}  // namespace warpglass::runtime
