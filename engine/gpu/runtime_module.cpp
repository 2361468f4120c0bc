// Exports the functions of NVIDIA's static runtime; see runtime_module.cmake.

using RuntimeFunction = void (*)();

/// The loader asks an indirect function for its address, so a call goes straight to the runtime's own.
#define WARPGLASS_EXPORT(name)                        \
  void name();                                        \
  RuntimeFunction addressOf_##name() { return name; } \
  [[gnu::visibility("default"), gnu::ifunc("addressOf_" #name)]] void __wrap_##name();

extern "C" {
#include "runtime_exports.inc"
}
