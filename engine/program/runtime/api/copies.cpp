// Copies and memsets of linear and pitched memory, and of variables.
#include "program/runtime/copies.h"

#include <bit>

#include "core/strings.h"
#include "program/runtime/api/api.h"
#include "program/runtime/call_text.h"

namespace warpglass::runtime {
namespace {

constexpr std::nullopt_t kBlocking = std::nullopt;

void cudaMemcpy(Call& call, Address to, Address from, std::size_t bytes, cudaMemcpyKind kind) {
  submitCopy(call, linearCopy(to, from, bytes), kind, kBlocking);
}

void cudaMemcpyAsync(Call& call, Address to, Address from, std::size_t bytes, cudaMemcpyKind kind, Address stream) {
  submitCopy(call, linearCopy(to, from, bytes), kind, stream);
}

void copyBetweenPeers(Call& call, const CopyWork& copy, int toDevice, int fromDevice, std::optional<Address> stream) {
  requireDevice(toDevice);
  requireDevice(fromDevice);
  submitCopy(call, copy, cudaMemcpyDeviceToDevice, stream);
}

void cudaMemcpyPeer(Call& call, Address to, int toDevice, Address from, int fromDevice, std::size_t bytes) {
  copyBetweenPeers(call, linearCopy(to, from, bytes), toDevice, fromDevice, kBlocking);
}

void cudaMemcpyPeerAsync(Call& call, Address to, int toDevice, Address from, int fromDevice, std::size_t bytes,
                         Address stream) {
  copyBetweenPeers(call, linearCopy(to, from, bytes), toDevice, fromDevice, stream);
}

CopyWork pitchedCopy(Address to, std::size_t toPitch, Address from, std::size_t fromPitch, std::size_t width,
                     std::size_t height) {
  return {{to, sizeFrom(toPitch)}, {from, sizeFrom(fromPitch)}, {sizeFrom(width), sizeFrom(height)}};
}

void cudaMemcpy2D(Call& call, Address to, std::size_t toPitch, Address from, std::size_t fromPitch, std::size_t width,
                  std::size_t height, cudaMemcpyKind kind) {
  submitCopy(call, pitchedCopy(to, toPitch, from, fromPitch, width, height), kind, kBlocking);
}

void cudaMemcpy2DAsync(Call& call, Address to, std::size_t toPitch, Address from, std::size_t fromPitch,
                       std::size_t width, std::size_t height, cudaMemcpyKind kind, Address stream) {
  submitCopy(call, pitchedCopy(to, toPitch, from, fromPitch, width, height), kind, stream);
}

void copyBox(Call& call, Pointer<cudaMemcpy3DParms> given, std::optional<Address> stream) {
  const cudaMemcpy3DParms parameters = call.get(given);
  submitCopy(call, copyOf(call, parameters), parameters.kind, stream);
}

void cudaMemcpy3D(Call& call, Pointer<cudaMemcpy3DParms> parameters) { copyBox(call, parameters, kBlocking); }
void cudaMemcpy3DAsync(Call& call, Pointer<cudaMemcpy3DParms> parameters, Address stream) {
  copyBox(call, parameters, stream);
}

void cudaMemcpyToSymbol(Call& call, Address symbol, Address from, std::size_t bytes, std::size_t offset,
                        cudaMemcpyKind kind) {
  submitCopy(call, copyToSymbol(call, symbol, from, bytes, offset, kind), kind, kBlocking);
}

void cudaMemcpyToSymbolAsync(Call& call, Address symbol, Address from, std::size_t bytes, std::size_t offset,
                             cudaMemcpyKind kind, Address stream) {
  submitCopy(call, copyToSymbol(call, symbol, from, bytes, offset, kind), kind, stream);
}

void cudaMemcpyFromSymbol(Call& call, Address to, Address symbol, std::size_t bytes, std::size_t offset,
                          cudaMemcpyKind kind) {
  submitCopy(call, copyFromSymbol(call, to, symbol, bytes, offset, kind), kind, kBlocking);
}

void cudaMemcpyFromSymbolAsync(Call& call, Address to, Address symbol, std::size_t bytes, std::size_t offset,
                               cudaMemcpyKind kind, Address stream) {
  submitCopy(call, copyFromSymbol(call, to, symbol, bytes, offset, kind), kind, stream);
}

/// `valueArgument` is its place among the call's arguments, which the size follows.
bool looksLikeElement(Call& call, int value, std::size_t valueArgument) {
  if (value < -128 || value > 255) return true;
  const auto arguments = argumentsAt(call.session.sources, call.source, "cudaMemset");
  if (arguments.size() < valueArgument + 2) return false;
  const std::string &written = arguments[valueArgument], &size = arguments[valueArgument + 1];
  const bool isFraction = contains(written, ".") && written.find_first_not_of("0123456789.+-eEfF") == std::string::npos;
  if (isFraction) return written.find_first_of("123456789") != std::string::npos;
  // These bytes make 0, -1 and a very large number.
  if (value == 0 || value == -1 || value == 255 || value == 127) return false;
  const bool meansByte = written.starts_with("0x") || written.starts_with("0X") || written.starts_with('\'') ||
                         written == "true" || contains(size, "char") || contains(size, "bool") ||
                         contains(size, "int8");
  return !meansByte && countsBytes(call.session.sources, call.source, size);
}

void fillBytes(Call& call, const Side& to, const Extent& extent, int value, std::size_t valueArgument,
               std::optional<Address> stream) {
  const auto byte = static_cast<std::uint8_t>(value);
  submitFill(call, {to, extent, byte}, stream);
  if (!looksLikeElement(call, value, valueArgument)) return;
  const std::uint32_t word = byte * 0x01010101U;
  call.report(FindingKind::MemsetValue, Severity::Advice,
              say("%1 sets each byte to %2, so an int becomes %3 and a float %4.", call.function, byte,
                  grouped(static_cast<std::int32_t>(word)), roughly(std::bit_cast<float>(word))),
              say("To give each element a value other than 0, copy from an array of the host's, or write a kernel that "
                  "sets them."));
}

void cudaMemset(Call& call, Address to, int value, std::size_t bytes) {
  fillBytes(call, {to}, {sizeFrom(bytes)}, value, 1, kBlocking);
}
void cudaMemsetAsync(Call& call, Address to, int value, std::size_t bytes, Address stream) {
  fillBytes(call, {to}, {sizeFrom(bytes)}, value, 1, stream);
}

void cudaMemset2D(Call& call, Address to, std::size_t pitch, int value, std::size_t width, std::size_t height) {
  fillBytes(call, {to, sizeFrom(pitch)}, {sizeFrom(width), sizeFrom(height)}, value, 2, kBlocking);
}

void cudaMemset2DAsync(Call& call, Address to, std::size_t pitch, int value, std::size_t width, std::size_t height,
                       Address stream) {
  fillBytes(call, {to, sizeFrom(pitch)}, {sizeFrom(width), sizeFrom(height)}, value, 2, stream);
}

Side sideOf(const cudaPitchedPtr& pitched, const cudaPos& corner = {}) {
  const std::int64_t pitch = sizeFrom(pitched.pitch), slicePitch = saturatingProduct({pitch, sizeFrom(pitched.ysize)});
  return {addressOf(pitched.ptr) + corner.z * slicePitch + corner.y * pitch + corner.x, pitch, slicePitch};
}

Extent extentOf(const cudaExtent& extent, std::int64_t elementBytes = 1) {
  return {saturatingProduct({sizeFrom(extent.width), elementBytes}), sizeFrom(extent.height), sizeFrom(extent.depth)};
}

void cudaMemset3D(Call& call, cudaPitchedPtr to, int value, cudaExtent extent) {
  fillBytes(call, sideOf(to), extentOf(extent), value, 1, kBlocking);
}
void cudaMemset3DAsync(Call& call, cudaPitchedPtr to, int value, cudaExtent extent, Address stream) {
  fillBytes(call, sideOf(to), extentOf(extent), value, 1, stream);
}

Address placeInSymbol(Call& call, Address symbol, std::size_t offset, cudaMemcpyKind kind, cudaMemcpyKind withHost) {
  call.entry.kind = ProgramCall::Kind::Copy;
  const auto variable = call.session.kernels.variable(call, symbol);
  if (kind != withHost && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) {
    fail(cudaErrorInvalidMemcpyDirection, say("The direction does not fit: %1 is on the device.", variable->name),
         say("Leave the direction out. The argument before it is an offset."));
  }
  if (sizeFrom(offset) > variable->size) {
    fail(cudaErrorInvalidValue, say("It reaches %1 bytes into %2, which has %3.", grouped(sizeFrom(offset)),
                                    variable->name, grouped(variable->size)));
  }
  return variable->address + offset;
}

}  // namespace

CopyWork linearCopy(Address to, Address from, std::size_t bytes) { return {{to}, {from}, {sizeFrom(bytes)}}; }

CopyWork copyToSymbol(Call& call, Address symbol, Address from, std::size_t bytes, std::size_t offset,
                      cudaMemcpyKind kind) {
  return linearCopy(placeInSymbol(call, symbol, offset, kind, cudaMemcpyHostToDevice), from, bytes);
}

CopyWork copyFromSymbol(Call& call, Address to, Address symbol, std::size_t bytes, std::size_t offset,
                        cudaMemcpyKind kind) {
  return linearCopy(to, placeInSymbol(call, symbol, offset, kind, cudaMemcpyDeviceToHost), bytes);
}

CopyWork copyOf(Call& call, const cudaMemcpy3DParms& parameters) {
  // With an array on either side, the width counts its elements.
  const Address array = addressOf(parameters.dstArray ? parameters.dstArray : parameters.srcArray);
  const std::int64_t texelBytes = array != 0 ? call.session.textures.arrays.at(array)->texelBytes : 1;
  const Extent extent = extentOf(parameters.extent, texelBytes);
  const auto side = [&](cudaArray_t own, const cudaPitchedPtr& pitched, const cudaPos& corner) {
    if ((own != nullptr) == (pitched.ptr != nullptr)) {
      fail(cudaErrorInvalidValue, say("Each side needs either an array or a pointer."),
           say("Start from cudaMemcpy3DParms parameters = {};"));
    }
    return own ? sideInArray(call, addressOf(own), {corner.x * texelBytes, corner.y, corner.z}, extent)
               : sideOf(pitched, corner);
  };
  return {side(parameters.dstArray, parameters.dstPtr, parameters.dstPos),
          side(parameters.srcArray, parameters.srcPtr, parameters.srcPos), extent};
}

void addCopyFunctions(Functions& functions) {
  WARPGLASS_SERVE(cudaMemcpy);
  WARPGLASS_SERVE(cudaMemcpyAsync);
  WARPGLASS_SERVE(cudaMemcpyPeer);
  WARPGLASS_SERVE(cudaMemcpyPeerAsync);
  WARPGLASS_SERVE(cudaMemcpy2D);
  WARPGLASS_SERVE(cudaMemcpy2DAsync);
  WARPGLASS_SERVE(cudaMemcpy3D);
  WARPGLASS_SERVE(cudaMemcpy3DAsync);
  WARPGLASS_SERVE(cudaMemcpyToSymbol);
  WARPGLASS_SERVE(cudaMemcpyToSymbolAsync);
  WARPGLASS_SERVE(cudaMemcpyFromSymbol);
  WARPGLASS_SERVE(cudaMemcpyFromSymbolAsync);
  WARPGLASS_SERVE(cudaMemset);
  WARPGLASS_SERVE(cudaMemsetAsync);
  WARPGLASS_SERVE(cudaMemset2D);
  WARPGLASS_SERVE(cudaMemset2DAsync);
  WARPGLASS_SERVE(cudaMemset3D);
  WARPGLASS_SERVE(cudaMemset3DAsync);
}

}  // namespace warpglass::runtime
