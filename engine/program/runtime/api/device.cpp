// The device's properties and settings, and the program's last error.
#include <algorithm>
#include <cstring>

#include "program/runtime/allocation.h"
#include "program/runtime/api/api.h"
#include "program/runtime/api/properties.h"

namespace warpglass::runtime {
namespace {

constexpr std::string_view kBusId = "0000:00:00.0";
/// By cudaLimit.
constexpr std::size_t kDefaultLimits[] = {1024, 8'650'752, sim::kDefaultHeapBytes, 0, 2048, 64, 9'830'400};

cudaError_t cudaPeekAtLastError(Call& call) {
  const cudaError_t status = call.thread.lastError;
  call.entry.status = ::cudaGetErrorName(status);
  return status;
}

cudaError_t cudaGetLastError(Call& call) {
  const cudaError_t status = cudaPeekAtLastError(call);
  call.thread.lastError = cudaSuccess;
  return status;
}

Address cudaGetErrorName(Call& call, cudaError_t status) {
  call.leaveUnlisted();
  return call.keep(::cudaGetErrorName(status));
}

Address cudaGetErrorString(Call& call, cudaError_t status) {
  call.leaveUnlisted();
  return call.keep(::cudaGetErrorString(status));
}

void cudaGetDeviceCount(Call& call, Pointer<int> count) { call.set(count, 1); }
void cudaGetDevice(Call& call, Pointer<int> device) { call.set(device, 0); }
void cudaChooseDevice(Call& call, Pointer<int> device, Address) { call.set(device, 0); }
void cudaSetDevice(Call&, int device) { requireDevice(device); }
void cudaInitDevice(Call&, int device, unsigned, unsigned) { requireDevice(device); }

void cudaSetValidDevices(Call& call, Pointer<int> devices, int count) {
  for (const int device : call.get(devices, count)) requireDevice(device);
}

void cudaDriverGetVersion(Call& call, Pointer<int> version) { call.set(version, CUDART_VERSION); }
void cudaRuntimeGetVersion(Call& call, Pointer<int> version) { call.set(version, CUDART_VERSION); }

void cudaGetDeviceProperties(Call& call, Pointer<cudaDeviceProp> properties, int device) {
  requireDevice(device);
  call.set(properties, propertiesOf(*call.session.options.card, call.session.memory.capacityBytes()));
}

void cudaDeviceGetAttribute(Call& call, Pointer<int> value, int attribute, int device) {
  requireDevice(device);
  if (attribute < 1 || attribute >= cudaDevAttrMax) fail(cudaErrorInvalidValue, say("%1 is no attribute.", attribute));
  call.set(value, attributeOf(*call.session.options.card, static_cast<cudaDeviceAttr>(attribute)));
}

void cudaDeviceGetPCIBusId(Call& call, Address text, int room, int device) {
  requireDevice(device);
  if (room <= 0) fail(cudaErrorInvalidValue, say("It has no room for the text."));
  const std::string id(kBusId.substr(0, room - 1));
  call.write(text, std::as_bytes(std::span(id.c_str(), id.size() + 1)));
}

void cudaDeviceGetByPCIBusId(Call& call, Pointer<int> device, Address text) {
  const std::string id = call.readText(text);
  if (!kBusId.ends_with(id) && !kBusId.starts_with(id))
    fail(cudaErrorInvalidDevice, say("The simulated device is at %1.", kBusId));
  call.set(device, 0);
}

void cudaSetDeviceFlags(Call& call, unsigned flags) { call.session.deviceFlags = flags; }
void cudaGetDeviceFlags(Call& call, Pointer<unsigned> flags) {
  call.set(flags, call.session.deviceFlags | cudaDeviceMapHost);
}
void cudaDeviceSetCacheConfig(Call& call, int preference) { call.session.cacheConfig = preference; }
void cudaDeviceGetCacheConfig(Call& call, Pointer<int> preference) { call.set(preference, call.session.cacheConfig); }

// These only tune a GPU, or have had no effect on one for years.
void cudaDeviceSetSharedMemConfig(Call&, int) {}
void cudaDeviceGetSharedMemConfig(Call& call, Pointer<int> banks) { call.set(banks, cudaSharedMemBankSizeFourByte); }
void cudaCtxResetPersistingL2Cache(Call&) {}
void cudaProfilerStart(Call&) {}
void cudaProfilerStop(Call&) {}

void requireLimit(unsigned limit) {
  if (limit >= std::size(kDefaultLimits)) fail(cudaErrorInvalidValue, say("%1 is no limit.", limit));
  if (limit == cudaLimitDevRuntimeSyncDepth) {
    fail(cudaErrorUnsupportedLimit,
         say("Kernels of an H100 cannot wait for those that they launch, so it has no such limit."),
         say("Remove the call."));
  }
}

void cudaDeviceSetLimit(Call& call, unsigned limit, std::size_t value) {
  requireLimit(limit);
  if (limit == cudaLimitMallocHeapSize) {
    call.session.memory.device().setHeapBytes(std::min(sizeFrom(value), call.session.memory.capacityBytes()));
  }
  call.session.deviceLimits[static_cast<int>(limit)] = value;
}

void cudaDeviceGetLimit(Call& call, Pointer<std::size_t> value, unsigned limit) {
  requireLimit(limit);
  call.set(value, call.session.deviceLimits.try_emplace(static_cast<int>(limit), kDefaultLimits[limit]).first->second);
}

void cudaDeviceGetStreamPriorityRange(Call& call, Pointer<int> least, Pointer<int> greatest) {
  call.setIfAsked(least, 0);
  call.setIfAsked(greatest, kGreatestStreamPriority);
}

void cudaDeviceCanAccessPeer(Call& call, Pointer<int> can, int device, int peer) {
  requireDevice(device);
  requireDevice(peer);
  call.set(can, 0);
}

void cudaDeviceEnablePeerAccess(Call&, int peer, unsigned) {
  fail(peer == 0 ? cudaErrorPeerAccessUnsupported : cudaErrorInvalidDevice,
       say("There is only one device, so it has no peer."), say("Ask cudaDeviceCanAccessPeer first."));
}
void cudaDeviceDisablePeerAccess(Call& call, int peer) { cudaDeviceEnablePeerAccess(call, peer, 0); }

void cudaDeviceSynchronize(Call& call) {
  call.entry.kind = ProgramCall::Kind::Wait;
  for (const auto& capture : call.session.streams.captures) {
    failCapture(*capture, cudaErrorStreamCaptureUnsupported,
                say("It is not allowed while a stream is being captured."));
  }
  call.waitForDevice();
}

void cudaDeviceReset(Call& call) {
  Session& session = call.session;
  call.entry.kind = ProgramCall::Kind::Wait;
  try {
    call.waitForDevice();
  } catch (const Failure&) {
    // It reports success even so, but the device does not come back.
    session.fault = cudaErrorDevicesUnavailable;
  }
  for (const auto& [address, buffer] : std::map(session.memory.live())) {
    if (buffer->isDeclared) continue;
    releaseBuffer(call, *buffer);
    if (buffer->listed) session.recorder.freeWithNextCall(*buffer->listed);
  }
  for (const sim::GlobalVariable* variable : session.kernels.loadedVariables()) {
    const auto buffer = session.memory.adopt(variable->address);
    std::ranges::fill(buffer->bytes, std::byte{0});
    std::copy_n(variable->initial.begin(), std::min(variable->initial.size(), buffer->bytes.size()),
                buffer->bytes.begin());
    session.noteChange(*buffer);
  }
  session.streams.created.clear();
  session.streams.events.clear();
  session.streams.captures.clear();
  session.textures.arrays.clear();
  session.textures.mipmaps.clear();
  session.textures.objects.clear();
  session.deviceLimits.clear();
  session.memory.device().setHeapBytes(sim::kDefaultHeapBytes);
  call.thread.lastError = cudaSuccess;
}

}  // namespace

void requireDevice(int device) {
  if (device == 0) return;
  fail(cudaErrorInvalidDevice, say("There is no device %1: the simulator has one, numbered 0.", device),
       say("Ask cudaGetDeviceCount how many there are."));
}

void addDeviceFunctions(Functions& functions) {
  WARPGLASS_SERVE(cudaPeekAtLastError, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaGetLastError, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaGetErrorName, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaGetErrorString, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaGetDeviceCount, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaGetDevice, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaChooseDevice, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaSetDevice, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaDriverGetVersion, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaRuntimeGetVersion, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaGetDeviceProperties, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaDeviceGetAttribute, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaDeviceReset, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaInitDevice);
  WARPGLASS_SERVE(cudaSetValidDevices);
  WARPGLASS_SERVE(cudaDeviceGetPCIBusId);
  WARPGLASS_SERVE(cudaDeviceGetByPCIBusId);
  WARPGLASS_SERVE(cudaSetDeviceFlags);
  WARPGLASS_SERVE(cudaGetDeviceFlags);
  WARPGLASS_SERVE(cudaDeviceSetCacheConfig);
  WARPGLASS_SERVE(cudaDeviceGetCacheConfig);
  WARPGLASS_SERVE(cudaDeviceSetSharedMemConfig);
  WARPGLASS_SERVE(cudaDeviceGetSharedMemConfig);
  WARPGLASS_SERVE(cudaCtxResetPersistingL2Cache);
  WARPGLASS_SERVE(cudaProfilerStart);
  WARPGLASS_SERVE(cudaProfilerStop);
  WARPGLASS_SERVE(cudaDeviceSetLimit);
  WARPGLASS_SERVE(cudaDeviceGetLimit);
  WARPGLASS_SERVE(cudaDeviceGetStreamPriorityRange);
  WARPGLASS_SERVE(cudaDeviceCanAccessPeer);
  WARPGLASS_SERVE(cudaDeviceEnablePeerAccess);
  WARPGLASS_SERVE(cudaDeviceDisablePeerAccess);
  WARPGLASS_SERVE(cudaDeviceSynchronize);
#if CUDART_VERSION < 13000
  functions.add<decltype(::cudaDeviceSynchronize), cudaDeviceSynchronize>("cudaThreadSynchronize");
  functions.add<decltype(::cudaDeviceReset), cudaDeviceReset>("cudaThreadExit", kAlsoAfterFault);
  functions.add<decltype(::cudaDeviceSetLimit), cudaDeviceSetLimit>("cudaThreadSetLimit");
  functions.add<decltype(::cudaDeviceGetLimit), cudaDeviceGetLimit>("cudaThreadGetLimit");
  functions.add<decltype(::cudaDeviceSetCacheConfig), cudaDeviceSetCacheConfig>("cudaThreadSetCacheConfig");
  functions.add<decltype(::cudaDeviceGetCacheConfig), cudaDeviceGetCacheConfig>("cudaThreadGetCacheConfig");
#endif
}

}  // namespace warpglass::runtime
