// Allocating and freeing, and asking about memory.
#include "program/runtime/allocation.h"
#include "program/runtime/api/api.h"
#include "simulator/addresses.h"

namespace warpglass::runtime {
namespace {

void allocateLinear(Call& call, Pointer<Address> result, MemoryKind kind, std::size_t bytes, unsigned hostFlags = 0) {
  call.entry.kind = ProgramCall::Kind::Allocate;
  call.requireNoCapture();
  // First, so that a bad pointer is found before anything is allocated.
  call.set(result, 0);
  if (bytes == 0) return;
  Buffer buffer = describeBuffer(call, kind, sizeFrom(bytes));
  buffer.hostFlags = hostFlags;
  call.set(result, allocateBuffer(call, std::move(buffer))->address);
}

void cudaMalloc(Call& call, Pointer<Address> result, std::size_t bytes) {
  allocateLinear(call, result, MemoryKind::Device, bytes);
}
void cudaMallocManaged(Call& call, Pointer<Address> result, std::size_t bytes, unsigned) {
  allocateLinear(call, result, MemoryKind::Managed, bytes);
}
void cudaMallocHost(Call& call, Pointer<Address> result, std::size_t bytes) {
  allocateLinear(call, result, MemoryKind::Pinned, bytes);
}
void cudaHostAlloc(Call& call, Pointer<Address> result, std::size_t bytes, unsigned flags) {
  allocateLinear(call, result, MemoryKind::Pinned, bytes, flags);
}

cudaPitchedPtr allocatePitched(Call& call, const cudaExtent& extent) {
  call.entry.kind = ProgramCall::Kind::Allocate;
  call.requireNoCapture();
  const std::int64_t pitch = roundUp(sizeFrom(extent.width), call.session.limits().pitchAlignmentBytes);
  const std::int64_t slicePitch = saturatingProduct({pitch, sizeFrom(extent.height)});
  const std::int64_t bytes = saturatingProduct({slicePitch, sizeFrom(extent.depth)});
  cudaPitchedPtr result{nullptr, bytes == 0 ? 0 : static_cast<std::size_t>(pitch), extent.width, extent.height};
  if (bytes == 0) return result;
  Buffer buffer = describeBuffer(call, MemoryKind::Device, bytes);
  buffer.rowBytes = sizeFrom(extent.width);
  buffer.pitchBytes = pitch;
  if (extent.depth > 1) buffer.slicePitchBytes = slicePitch;
  setAddress(result.ptr, allocateBuffer(call, std::move(buffer))->address);
  return result;
}

void cudaMallocPitch(Call& call, Pointer<Address> result, Pointer<std::size_t> pitch, std::size_t width,
                     std::size_t height) {
  const cudaPitchedPtr pitched = allocatePitched(call, {width, height, 1});
  call.set(result, addressOf(pitched.ptr));
  call.set(pitch, pitched.pitch);
}

void cudaMalloc3D(Call& call, Pointer<cudaPitchedPtr> result, cudaExtent extent) {
  call.set(result, allocatePitched(call, extent));
}

void freeNow(Call& call, Address pointer, bool ofHost) {
  call.entry.kind = ProgramCall::Kind::Free;
  if (pointer == 0) return;
  call.requireNoCapture();
  const auto buffer = bufferToFree(call, pointer);
  if (buffer->isRegistered || (buffer->kind == MemoryKind::Pinned) != ofHost) {
    fail(cudaErrorInvalidValue, say("%1 comes from %2.", buffer->name, buffer->maker),
         say("Free it with %1.", freerOf(*buffer)));
  }
  call.waitForDevice();
  releaseBuffer(call, *buffer);
}

void cudaFree(Call& call, Address pointer) { freeNow(call, pointer, false); }
void cudaFreeHost(Call& call, Address pointer) { freeNow(call, pointer, true); }

void cudaMallocAsync(Call& call, Pointer<Address> result, std::size_t bytes, Address handle) {
  call.entry.kind = ProgramCall::Kind::Allocate;
  const auto stream = call.stream(handle);
  call.set(result, 0);
  if (bytes == 0) return;
  const auto buffer = stream->front.isOpen()
                          ? reserveBuffer(call, sizeFrom(bytes))
                          : allocateBuffer(call, describeBuffer(call, MemoryKind::Device, sizeFrom(bytes)));
  buffer->isOfPool = !buffer->isOfGraph;
  call.set(result, buffer->address);
  submit(call, stream, AllocateWork{buffer});
}

void cudaMallocFromPoolAsync(Call& call, Pointer<Address> result, std::size_t bytes, Address pool, Address stream) {
  call.session.pools.at(pool);
  cudaMallocAsync(call, result, bytes, stream);
}

void cudaFreeAsync(Call& call, Address pointer, Address handle) {
  call.entry.kind = ProgramCall::Kind::Free;
  if (pointer == 0) return;
  const auto stream = call.stream(handle);
  const auto buffer = bufferToFree(call, pointer, stream->front.isOpen());
  if (buffer->kind != MemoryKind::Device) {
    fail(cudaErrorNotSupported, say("%1 comes from %2.", buffer->name, buffer->maker),
         say("Free it with %1.", freerOf(*buffer)));
  }
  submit(call, stream, FreeWork{buffer});
}

// A pool only decides when a GPU gives memory back to its driver, which the simulator does at once.
void cudaDeviceGetDefaultMemPool(Call& call, Pointer<Address> pool, int device) {
  requireDevice(device);
  call.set(pool, call.session.defaultPool);
}

void cudaDeviceGetMemPool(Call& call, Pointer<Address> pool, int device) {
  requireDevice(device);
  call.set(pool, call.session.currentPool);
}

void cudaDeviceSetMemPool(Call& call, int device, Address pool) {
  requireDevice(device);
  call.session.pools.at(pool);
  call.session.currentPool = pool;
}

void cudaMemPoolCreate(Call& call, Pointer<Address> pool, Pointer<cudaMemPoolProps> given) {
  const cudaMemPoolProps properties = call.get(given);
  if (properties.location.type != cudaMemLocationTypeDevice || properties.allocType != cudaMemAllocationTypePinned) {
    lack(say("pools of other memory than the device's"));
  }
  requireDevice(properties.location.id);
  call.set(pool, call.session.pools.add(std::make_shared<MemoryPool>()));
}

void cudaMemPoolDestroy(Call& call, Address pool) {
  if (pool == call.session.defaultPool) fail(cudaErrorInvalidValue, say("The default pool cannot be destroyed."));
  call.session.pools.remove(pool);
  if (pool == call.session.currentPool) call.session.currentPool = call.session.defaultPool;
}

void cudaMemPoolTrimTo(Call& call, Address pool, std::size_t) { call.session.pools.at(pool); }

bool isSwitchOfPool(int attribute) {
  if (attribute < cudaMemPoolReuseFollowEventDependencies || attribute > cudaMemPoolAttrUsedMemHigh) {
    fail(cudaErrorInvalidValue, say("%1 is no attribute.", attribute));
  }
  return attribute < cudaMemPoolAttrReleaseThreshold;
}

void cudaMemPoolSetAttribute(Call& call, Address pool, int attribute, Address value) {
  const std::uint64_t number =
      isSwitchOfPool(attribute) ? call.get(Pointer<unsigned>{value}) : call.get(Pointer<std::uint64_t>{value});
  call.session.pools.at(pool)->attributes[attribute] = number;
}

void cudaMemPoolGetAttribute(Call& call, Address pool, int attribute, Address value) {
  auto& attributes = call.session.pools.at(pool)->attributes;
  if (isSwitchOfPool(attribute))
    return call.set(Pointer<unsigned>{value}, attributes.try_emplace(attribute, 1).first->second);
  if (attribute == cudaMemPoolAttrReleaseThreshold)
    return call.set(Pointer<std::uint64_t>{value}, attributes[attribute]);
  if (attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh)
    lack(say("a pool's high-water marks"));
  std::uint64_t bytes = 0;
  for (const auto& [address, buffer] : call.session.memory.live()) bytes += buffer->isOfPool ? buffer->size : 0;
  call.set(Pointer<std::uint64_t>{value}, bytes);
}

void cudaHostRegister(Call& call, Address pointer, std::size_t bytes, unsigned flags) {
  call.entry.kind = ProgramCall::Kind::Allocate;
  Memory& memory = call.session.memory;
  if (pointer == 0 || bytes == 0 || pointer + bytes < pointer ||
      pointer + bytes > sim::addresses::kFirstDeviceAddress || memory.isInShared(pointer)) {
    fail(cudaErrorInvalidValue, say("It needs some bytes of the host's ordinary memory."));
  }
  const auto next = memory.registered().lower_bound(pointer);
  if (memory.find(pointer) || (next != memory.registered().end() && next->first < pointer + bytes)) {
    fail(cudaErrorHostMemoryAlreadyRegistered, say("Some of that memory is registered already."),
         say("Call cudaHostUnregister first."));
  }
  Buffer buffer = describeBuffer(call, MemoryKind::Pinned, sizeFrom(bytes));
  buffer.address = pointer;
  buffer.isRegistered = true;
  buffer.hostFlags = flags;
  allocateBuffer(call, std::move(buffer));
}

void cudaHostUnregister(Call& call, Address pointer) {
  call.entry.kind = ProgramCall::Kind::Free;
  const auto buffer = call.session.memory.find(pointer);
  if (!buffer || !buffer->isRegistered || buffer->address != pointer) {
    fail(cudaErrorHostMemoryNotRegistered, say("The pointer is not one that was given to cudaHostRegister."));
  }
  call.waitForDevice();
  releaseBuffer(call, *buffer);
}

Buffer& bufferOnBothSides(Call& call, Address pointer) {
  const auto buffer = call.session.memory.find(pointer);
  if (buffer && buffer->isLive() && buffer->isOnBothSides() && buffer->holds(pointer, 1)) return *buffer;
  fail(cudaErrorInvalidValue, say("The pointer is not to pinned memory."),
       say("Allocate it with cudaHostAlloc, or pin it with cudaHostRegister."));
}

void cudaHostGetDevicePointer(Call& call, Pointer<Address> result, Address pointer, unsigned) {
  bufferOnBothSides(call, pointer).hasDevicePointer = true;
  call.set(result, pointer);
}

void cudaHostGetFlags(Call& call, Pointer<unsigned> flags, Address pointer) {
  call.set(flags, bufferOnBothSides(call, pointer).hostFlags | cudaHostAllocMapped);
}

void cudaMemGetInfo(Call& call, Pointer<std::size_t> free, Pointer<std::size_t> total) {
  const Memory& memory = call.session.memory;
  call.setIfAsked(free, std::max<std::int64_t>(memory.capacityBytes() - memory.usedBytes(), 0));
  call.setIfAsked(total, memory.capacityBytes());
}

void cudaPointerGetAttributes(Call& call, Pointer<cudaPointerAttributes> result, Address pointer) {
  cudaPointerAttributes attributes{.type = cudaMemoryTypeUnregistered, .device = cudaInvalidDeviceId};
  const auto buffer = call.session.memory.find(pointer);
  const bool isKnown = buffer && buffer->isLive() && buffer->holds(pointer, 1);
  if (isKnown) {
    attributes.type = buffer->kind == MemoryKind::Managed  ? cudaMemoryTypeManaged
                      : buffer->kind == MemoryKind::Pinned ? cudaMemoryTypeHost
                                                           : cudaMemoryTypeDevice;
    attributes.device = 0;
    setAddress(attributes.devicePointer, pointer);
    buffer->hasDevicePointer = true;
  }
  if (!isKnown || buffer->isOnBothSides()) setAddress(attributes.hostPointer, pointer);
  call.set(result, attributes);
}

void cudaGetSymbolAddress(Call& call, Pointer<Address> result, Address symbol) {
  call.set(result, call.session.kernels.variable(call, symbol)->address);
}
void cudaGetSymbolSize(Call& call, Pointer<std::size_t> bytes, Address symbol) {
  call.set(bytes, call.session.kernels.variable(call, symbol)->size);
}

// Where managed memory lies changes only a GPU's speed, so these just check their arguments.
void requireManaged(Call& call, Address pointer, std::size_t bytes, const cudaMemLocation& location) {
  if (location.type == cudaMemLocationTypeDevice) requireDevice(location.id);
  const auto buffer = call.session.memory.find(pointer);
  if (!buffer || buffer->kind != MemoryKind::Managed || !buffer->isLive()) {
    fail(cudaErrorInvalidValue, say("The pointer is not to managed memory."),
         say("Allocate it with cudaMallocManaged."));
  }
  if (!buffer->holds(pointer, sizeFrom(bytes))) {
    fail(cudaErrorInvalidValue,
         say("It reaches %1 bytes into %2, which has %3.", grouped(buffer->offsetOf(pointer) + sizeFrom(bytes)),
             buffer->name, grouped(buffer->size)));
  }
}

void cudaMemPrefetchAsync(Call& call, Address pointer, std::size_t bytes, cudaMemLocation location, unsigned,
                          Address stream) {
  requireManaged(call, pointer, bytes, location);
  submit(call, call.stream(stream), {});
}

void cudaMemAdvise(Call& call, Address pointer, std::size_t bytes, int advice, cudaMemLocation location) {
  const bool hasLocation = advice != cudaMemAdviseSetReadMostly && advice != cudaMemAdviseUnsetReadMostly &&
                           advice != cudaMemAdviseUnsetPreferredLocation;
  requireManaged(call, pointer, bytes, hasLocation ? location : cudaMemLocation{});
}

#if CUDART_VERSION < 13000
cudaMemLocation locationOfDevice(int device) {
  return device == cudaCpuDeviceId ? cudaMemLocation{cudaMemLocationTypeHost, 0}
                                   : cudaMemLocation{cudaMemLocationTypeDevice, device};
}

void prefetchToDevice(Call& call, Address pointer, std::size_t bytes, int device, Address stream) {
  cudaMemPrefetchAsync(call, pointer, bytes, locationOfDevice(device), 0, stream);
}

void adviseForDevice(Call& call, Address pointer, std::size_t bytes, int advice, int device) {
  cudaMemAdvise(call, pointer, bytes, advice, locationOfDevice(device));
}
#endif

void cudaStreamAttachMemAsync(Call& call, Address stream, Address pointer, std::size_t bytes, unsigned) {
  requireManaged(call, pointer, bytes, {});
  submit(call, call.stream(stream), {});
}

}  // namespace

void addMemoryFunctions(Functions& functions) {
  WARPGLASS_SERVE(cudaMalloc);
  WARPGLASS_SERVE(cudaMallocManaged);
  WARPGLASS_SERVE(cudaMallocHost);
  WARPGLASS_SERVE(cudaHostAlloc);
  WARPGLASS_SERVE(cudaMallocPitch);
  WARPGLASS_SERVE(cudaMalloc3D);
  WARPGLASS_SERVE(cudaFree);
  WARPGLASS_SERVE(cudaFreeHost);
  WARPGLASS_SERVE(cudaMallocAsync);
  WARPGLASS_SERVE(cudaMallocFromPoolAsync);
  WARPGLASS_SERVE(cudaFreeAsync);
  WARPGLASS_SERVE(cudaDeviceGetDefaultMemPool);
  WARPGLASS_SERVE(cudaDeviceGetMemPool);
  WARPGLASS_SERVE(cudaDeviceSetMemPool);
  WARPGLASS_SERVE(cudaMemPoolCreate);
  WARPGLASS_SERVE(cudaMemPoolDestroy);
  WARPGLASS_SERVE(cudaMemPoolTrimTo);
  WARPGLASS_SERVE(cudaMemPoolSetAttribute);
  WARPGLASS_SERVE(cudaMemPoolGetAttribute);
  WARPGLASS_SERVE(cudaHostRegister);
  WARPGLASS_SERVE(cudaHostUnregister);
  WARPGLASS_SERVE(cudaHostGetDevicePointer);
  WARPGLASS_SERVE(cudaHostGetFlags);
  WARPGLASS_SERVE(cudaMemGetInfo);
  WARPGLASS_SERVE(cudaPointerGetAttributes);
  WARPGLASS_SERVE(cudaGetSymbolAddress);
  WARPGLASS_SERVE(cudaGetSymbolSize);
#if CUDART_VERSION >= 13000
  WARPGLASS_SERVE(cudaMemPrefetchAsync);
  WARPGLASS_SERVE(cudaMemAdvise);
#else
  functions.add<decltype(::cudaMemPrefetchAsync), prefetchToDevice>("cudaMemPrefetchAsync");
  functions.add<decltype(::cudaMemPrefetchAsync_v2), cudaMemPrefetchAsync>("cudaMemPrefetchAsync_v2");
  functions.add<decltype(::cudaMemAdvise), adviseForDevice>("cudaMemAdvise");
  functions.add<decltype(::cudaMemAdvise_v2), cudaMemAdvise>("cudaMemAdvise_v2");
#endif
  WARPGLASS_SERVE(cudaStreamAttachMemAsync);
}

}  // namespace warpglass::runtime
