// CUDA arrays, and texture and surface objects.
#include <algorithm>
#include <bit>
#include <cstring>

#include "program/runtime/allocation.h"
#include "program/runtime/api/api.h"
#include "program/runtime/copies.h"
#include "simulator/texture.h"

namespace warpglass::runtime {
namespace {

constexpr std::int64_t kMaxArraySide = 131072, kTexturePitchGrain = 32;

cudaChannelFormatDesc cudaCreateChannelDesc(Call& call, int x, int y, int z, int w, cudaChannelFormatKind kind) {
  call.leaveUnlisted();
  return {x, y, z, w, kind};
}

/// A texture with its channels set, and nothing else.
sim::Texture textureFor(const cudaChannelFormatDesc& format) {
  if (format.f > cudaChannelFormatKindNone) lack(say("compressed, planar and normalised channel formats"));
  const int channels = (format.x != 0) + (format.y != 0) + (format.z != 0) + (format.w != 0);
  const bool areAlike =
      format.y == (channels > 1 ? format.x : 0) && format.z == (channels > 2 ? format.x : 0) && format.w == format.z;
  const bool hasWidth = format.x == 32 || format.x == 16 || (format.x == 8 && format.f != cudaChannelFormatKindFloat);
  if (!areAlike || !hasWidth || format.f < 0 || format.f == cudaChannelFormatKindNone) {
    fail(cudaErrorInvalidChannelDescriptor, say("A texel needs 1, 2 or 4 channels, all of 8, 16 or 32 bits."),
         say("Use cudaCreateChannelDesc with the texel's type, as in cudaCreateChannelDesc<float4>()."));
  }
  sim::Texture texture;
  texture.channel = static_cast<sim::Texture::Channel>(format.f);
  texture.channels = channels;
  texture.channelBytes = format.x / 8;
  return texture;
}

std::int64_t texelBytesOf(const sim::Texture& texture) { return texture.channels * texture.channelBytes; }

Address makeArray(Call& call, const cudaChannelFormatDesc& format, const cudaExtent& extent, unsigned flags) {
  call.entry.kind = ProgramCall::Kind::Allocate;
  const std::int64_t texelBytes = texelBytesOf(textureFor(format));
  if (extent.width == 0 || std::max({extent.width, extent.height, extent.depth}) > kMaxArraySide) {
    fail(cudaErrorInvalidValue, say("An array's sides count texels, from 1 to %1.", grouped(kMaxArraySide)));
  }
  if ((flags & cudaArrayCubemap) != 0 &&
      (extent.width != extent.height || extent.depth == 0 || extent.depth % 6 != 0)) {
    fail(cudaErrorInvalidValue, say("A cube map has six square faces."));
  }
  const Extent bytes{sizeFrom(extent.width) * texelBytes, std::max<std::int64_t>(sizeFrom(extent.height), 1),
                     std::max<std::int64_t>(sizeFrom(extent.depth), 1)};
  Buffer buffer = describeBuffer(call, MemoryKind::Array, bytes.bytes());
  if (bytes.rows > 1) buffer.rowBytes = buffer.pitchBytes = bytes.rowBytes;
  if (bytes.rows > 1 && bytes.slices > 1) buffer.slicePitchBytes = bytes.rowBytes * bytes.rows;
  return call.session.textures.arrays.add(std::make_shared<TexelArray>(
      TexelArray{allocateBuffer(call, std::move(buffer)), format, extent, flags, texelBytes, bytes}));
}

void cudaMallocArray(Call& call, Pointer<Address> array, Pointer<cudaChannelFormatDesc> format, std::size_t width,
                     std::size_t height, unsigned flags) {
  call.set(array, makeArray(call, call.get(format), {width, height, 0}, flags));
}

void cudaMalloc3DArray(Call& call, Pointer<Address> array, Pointer<cudaChannelFormatDesc> format, cudaExtent extent,
                       unsigned flags) {
  call.set(array, makeArray(call, call.get(format), extent, flags));
}

void cudaFreeArray(Call& call, Address array) {
  call.entry.kind = ProgramCall::Kind::Free;
  if (array == 0) return;
  call.waitForDevice();
  releaseBuffer(call, *call.session.textures.arrays.remove(array)->buffer);
}

void cudaMallocMipmappedArray(Call& call, Pointer<Address> result, Pointer<cudaChannelFormatDesc> format,
                              cudaExtent extent, unsigned levels, unsigned flags) {
  const bool depthShrinks = (flags & (cudaArrayLayered | cudaArrayCubemap)) == 0;
  const unsigned most = std::bit_width(std::max({extent.width, extent.height, depthShrinks ? extent.depth : 1}));
  const auto mipmap = std::make_shared<MipmappedArray>();
  const auto halve = [](std::size_t& side) { side = side > 1 ? side / 2 : side; };
  for (unsigned level = 0; level < std::clamp(levels, 1U, most); ++level) {
    mipmap->levels.push_back(makeArray(call, call.get(format), extent, flags));
    halve(extent.width);
    halve(extent.height);
    if (depthShrinks) halve(extent.depth);
  }
  call.set(result, call.session.textures.mipmaps.add(mipmap));
}

void cudaGetMipmappedArrayLevel(Call& call, Pointer<Address> array, Address mipmap, unsigned level) {
  const std::vector<Address> levels = call.session.textures.mipmaps.at(mipmap)->levels;
  if (level >= levels.size())
    fail(cudaErrorInvalidValue, say("There is no level %1: the array has %2.", level, levels.size()));
  call.set(array, levels[level]);
}

void cudaFreeMipmappedArray(Call& call, Address handle) {
  if (handle == 0) return;
  const auto mipmap = call.session.textures.mipmaps.remove(handle);
  for (const Address level : mipmap->levels) cudaFreeArray(call, level);
}

void cudaArrayGetInfo(Call& call, Pointer<cudaChannelFormatDesc> format, Pointer<cudaExtent> extent,
                      Pointer<unsigned> flags, Address handle) {
  const auto array = call.session.textures.arrays.at(handle);
  call.setIfAsked(format, array->format);
  call.setIfAsked(extent, array->extent);
  call.setIfAsked(flags, array->flags);
}

void cudaGetChannelDesc(Call& call, Pointer<cudaChannelFormatDesc> format, Address array) {
  call.set(format, call.session.textures.arrays.at(array)->format);
}

CopyWork rowsToArray(Call& call, Address array, std::size_t x, std::size_t y, Address from, std::size_t pitch,
                     std::size_t width, std::size_t height) {
  const Extent extent{sizeFrom(width), sizeFrom(height)};
  return {sideInArray(call, array, {x, y, 0}, extent), {from, sizeFrom(pitch)}, extent};
}

/// The old calls take an array's rows as one run of bytes.
CopyWork runToArray(Call& call, Address array, std::size_t x, std::size_t y, Address from, std::size_t bytes) {
  return linearCopy(sideInArray(call, array, {x, y, 0}, {0}).address, from, bytes);
}

CopyWork reversed(const CopyWork& copy) { return {copy.from, copy.to, copy.extent}; }

void cudaMemcpy2DToArray(Call& call, Address array, std::size_t x, std::size_t y, Address from, std::size_t pitch,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  submitCopy(call, rowsToArray(call, array, x, y, from, pitch, width, height), kind, std::nullopt);
}

void cudaMemcpy2DToArrayAsync(Call& call, Address array, std::size_t x, std::size_t y, Address from, std::size_t pitch,
                              std::size_t width, std::size_t height, cudaMemcpyKind kind, Address stream) {
  submitCopy(call, rowsToArray(call, array, x, y, from, pitch, width, height), kind, stream);
}

void cudaMemcpy2DFromArray(Call& call, Address to, std::size_t pitch, Address array, std::size_t x, std::size_t y,
                           std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  submitCopy(call, reversed(rowsToArray(call, array, x, y, to, pitch, width, height)), kind, std::nullopt);
}

void cudaMemcpy2DFromArrayAsync(Call& call, Address to, std::size_t pitch, Address array, std::size_t x, std::size_t y,
                                std::size_t width, std::size_t height, cudaMemcpyKind kind, Address stream) {
  submitCopy(call, reversed(rowsToArray(call, array, x, y, to, pitch, width, height)), kind, stream);
}

void cudaMemcpy2DArrayToArray(Call& call, Address to, std::size_t toX, std::size_t toY, Address from, std::size_t fromX,
                              std::size_t fromY, std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  const Extent extent{sizeFrom(width), sizeFrom(height)};
  submitCopy(call,
             {sideInArray(call, to, {toX, toY, 0}, extent), sideInArray(call, from, {fromX, fromY, 0}, extent), extent},
             kind, std::nullopt);
}

void cudaMemcpyToArray(Call& call, Address array, std::size_t x, std::size_t y, Address from, std::size_t bytes,
                       cudaMemcpyKind kind) {
  submitCopy(call, runToArray(call, array, x, y, from, bytes), kind, std::nullopt);
}

void cudaMemcpyToArrayAsync(Call& call, Address array, std::size_t x, std::size_t y, Address from, std::size_t bytes,
                            cudaMemcpyKind kind, Address stream) {
  submitCopy(call, runToArray(call, array, x, y, from, bytes), kind, stream);
}

void cudaMemcpyFromArray(Call& call, Address to, Address array, std::size_t x, std::size_t y, std::size_t bytes,
                         cudaMemcpyKind kind) {
  submitCopy(call, reversed(runToArray(call, array, x, y, to, bytes)), kind, std::nullopt);
}

void cudaMemcpyFromArrayAsync(Call& call, Address to, Address array, std::size_t x, std::size_t y, std::size_t bytes,
                              cudaMemcpyKind kind, Address stream) {
  submitCopy(call, reversed(runToArray(call, array, x, y, to, bytes)), kind, stream);
}

sim::Texture textureOfArrays(Call& call, const std::vector<Address>& levels) {
  sim::Texture texture = textureFor(call.session.textures.arrays.at(levels.front())->format);
  texture.levelCount = 0;
  for (const Address level : levels) {
    const auto array = call.session.textures.arrays.at(level);
    texture.levels.at(texture.levelCount++) = {array->buffer->address, sizeFrom(array->extent.width), array->bytes.rows,
                                               array->bytes.slices, array->bytes.rowBytes};
  }
  return texture;
}

sim::Texture textureOfMemory(Call& call, const cudaChannelFormatDesc& format, const Side& side, std::int64_t width,
                             std::int64_t height) {
  sim::Texture texture = textureFor(format);
  const Extent extent{saturatingProduct({width, texelBytesOf(texture)}), height};
  validateFill(call, {side, extent}, false);
  const auto buffer = call.session.memory.find(side.address);
  if (extent.bytes() == 0 || buffer->offsetOf(side.address) % call.session.limits().pitchAlignmentBytes != 0 ||
      side.pitchBytes % kTexturePitchGrain != 0) {
    fail(cudaErrorInvalidValue,
         say("A texture's memory must have texels, start at a multiple of %1 bytes, and have a pitch that is a "
             "multiple of %2.",
             call.session.limits().pitchAlignmentBytes, kTexturePitchGrain),
         say("Allocate it with cudaMallocPitch."));
  }
  texture.levels.front() = {side.address, width, height, 1, std::max(side.pitchBytes, extent.rowBytes)};
  return texture;
}

sim::Texture textureOf(Call& call, const cudaResourceDesc& resource) {
  const auto& linear = resource.res.linear;
  const auto& pitched = resource.res.pitch2D;
  switch (resource.resType) {
    case cudaResourceTypeArray: return textureOfArrays(call, {addressOf(resource.res.array.array)});
    case cudaResourceTypeMipmappedArray:
      return textureOfArrays(call, call.session.textures.mipmaps.at(addressOf(resource.res.mipmap.mipmap))->levels);
    case cudaResourceTypeLinear:
      return textureOfMemory(call, linear.desc, {addressOf(linear.devPtr)},
                             sizeFrom(linear.sizeInBytes) / texelBytesOf(textureFor(linear.desc)), 1);
    case cudaResourceTypePitch2D:
      return textureOfMemory(call, pitched.desc, {addressOf(pitched.devPtr), sizeFrom(pitched.pitchInBytes)},
                             sizeFrom(pitched.width), sizeFrom(pitched.height));
  }
  fail(cudaErrorInvalidValue, say("%1 is no type of resource.", static_cast<int>(resource.resType)),
       say("Clear the description with memset before filling it in."));
}

void setReading(sim::Texture& texture, const cudaTextureDesc& reading, bool isLinear) {
  texture.normalisedValues = reading.readMode == cudaReadModeNormalizedFloat;
  const bool isFloat = texture.channel == sim::Texture::Channel::Float;
  if (texture.normalisedValues && (isFloat || texture.channelBytes == 4)) {
    fail(cudaErrorInvalidNormSetting, say("Only whole numbers of 8 or 16 bits can be read as normalised floats."),
         say("Use cudaReadModeElementType."));
  }
  // Linear memory is fetched by index, whatever else is set.
  if (isLinear) return texture.addressModes.fill(sim::Texture::AddressMode::Border);
  texture.filters = reading.filterMode == cudaFilterModeLinear;
  if (texture.filters && !isFloat && !texture.normalisedValues) {
    fail(cudaErrorInvalidFilterSetting, say("Whole numbers cannot be filtered."),
         say("Use cudaFilterModePoint, or cudaReadModeNormalizedFloat."));
  }
  for (int axis = 0; axis < 3; ++axis)
    texture.addressModes[axis] = static_cast<sim::Texture::AddressMode>(reading.addressMode[axis] & 3);
  texture.filtersLevels = reading.mipmapFilterMode == cudaFilterModeLinear;
  texture.normalisedCoordinates = reading.normalizedCoords != 0;
  texture.sRgb = reading.sRGB != 0;
  std::ranges::copy(reading.borderColor, texture.border.begin());
  texture.levelBias = reading.mipmapLevelBias;
  texture.lowestLevel = reading.minMipmapLevelClamp;
  texture.highestLevel = reading.maxMipmapLevelClamp;
}

Address makeObject(Call& call, const sim::Texture& texture, TextureObject object) {
  Buffer description = describeBuffer(call, MemoryKind::Array, sizeof texture);
  description.maker.clear();
  description.isCounted = true;
  object.description = call.session.memory.allocate(std::move(description), call.channel());
  std::memcpy(object.description->bytes.data(), &texture, sizeof texture);
  call.session.memory.markWritten(*object.description, {0, sizeof texture});
  const Address handle = object.description->address;
  call.session.textures.objects[handle] = std::move(object);
  return handle;
}

const TextureObject& objectAt(Call& call, Address handle) {
  const auto found = call.session.textures.objects.find(handle);
  if (found != call.session.textures.objects.end()) return found->second;
  fail(cudaErrorInvalidValue, say("The %1 was never created, or has been destroyed.", "cudaTextureObject_t"),
       say("Create it before this call, and destroy it only after its last use."));
}

void cudaCreateTextureObject(Call& call, Pointer<Address> result, Pointer<cudaResourceDesc> resource,
                             Pointer<cudaTextureDesc> reading, Address view) {
  if (view != 0) lack(say("views of a texture's resource"));
  const TextureObject object{nullptr, call.get(resource), call.get(reading)};
  sim::Texture texture = textureOf(call, object.resource);
  setReading(texture, object.reading, object.resource.resType == cudaResourceTypeLinear);
  call.set(result, makeObject(call, texture, object));
}

void cudaCreateSurfaceObject(Call& call, Pointer<Address> result, Pointer<cudaResourceDesc> resource) {
  const TextureObject object{nullptr, call.get(resource)};
  if (object.resource.resType != cudaResourceTypeArray)
    fail(cudaErrorInvalidValue, say("A surface needs a CUDA array."));
  call.set(result, makeObject(call, textureOf(call, object.resource), object));
}

void cudaDestroyTextureObject(Call& call, Address handle) {
  if (handle == 0) return;
  releaseBuffer(call, *objectAt(call, handle).description);
  call.session.textures.objects.erase(handle);
}

void cudaDestroySurfaceObject(Call& call, Address handle) { cudaDestroyTextureObject(call, handle); }
void cudaGetTextureObjectResourceDesc(Call& call, Pointer<cudaResourceDesc> result, Address handle) {
  call.set(result, objectAt(call, handle).resource);
}
void cudaGetSurfaceObjectResourceDesc(Call& call, Pointer<cudaResourceDesc> result, Address handle) {
  call.set(result, objectAt(call, handle).resource);
}
void cudaGetTextureObjectTextureDesc(Call& call, Pointer<cudaTextureDesc> result, Address handle) {
  call.set(result, objectAt(call, handle).reading);
}

}  // namespace

Side sideInArray(Call& call, Address handle, const cudaPos& corner, const Extent& extent) {
  const auto array = call.session.textures.arrays.at(handle);
  const Extent& whole = array->bytes;
  const Extent far{sizeFrom(corner.x) + extent.rowBytes, sizeFrom(corner.y) + extent.rows,
                   sizeFrom(corner.z) + extent.slices};
  if (far.rowBytes > whole.rowBytes || far.rows > whole.rows || far.slices > whole.slices) {
    fail(cudaErrorInvalidValue,
         say("It reaches %1 bytes × %2 rows × %3 slices into %4, which has %5 × %6 × %7.", far.rowBytes, far.rows,
             far.slices, array->buffer->name, whole.rowBytes, whole.rows, whole.slices),
         say("An array's width counts texels, and so does that of cudaMemcpy3D. The width of the other copies counts "
             "bytes."));
  }
  const std::int64_t slicePitch = whole.rowBytes * whole.rows;
  return {array->buffer->address + corner.z * slicePitch + corner.y * whole.rowBytes + corner.x, whole.rowBytes,
          slicePitch};
}

void addArrayFunctions(Functions& functions) {
  WARPGLASS_SERVE(cudaCreateChannelDesc, kAlsoAfterFault);
  WARPGLASS_SERVE(cudaMallocArray);
  WARPGLASS_SERVE(cudaMalloc3DArray);
  WARPGLASS_SERVE(cudaFreeArray);
  WARPGLASS_SERVE(cudaMallocMipmappedArray);
  WARPGLASS_SERVE(cudaGetMipmappedArrayLevel);
  WARPGLASS_SERVE(cudaFreeMipmappedArray);
  WARPGLASS_SERVE(cudaArrayGetInfo);
  WARPGLASS_SERVE(cudaGetChannelDesc);
  WARPGLASS_SERVE(cudaMemcpy2DToArray);
  WARPGLASS_SERVE(cudaMemcpy2DToArrayAsync);
  WARPGLASS_SERVE(cudaMemcpy2DFromArray);
  WARPGLASS_SERVE(cudaMemcpy2DFromArrayAsync);
  WARPGLASS_SERVE(cudaMemcpy2DArrayToArray);
  WARPGLASS_SERVE(cudaMemcpyToArray);
  WARPGLASS_SERVE(cudaMemcpyToArrayAsync);
  WARPGLASS_SERVE(cudaMemcpyFromArray);
  WARPGLASS_SERVE(cudaMemcpyFromArrayAsync);
  WARPGLASS_SERVE(cudaCreateTextureObject);
  WARPGLASS_SERVE(cudaCreateSurfaceObject);
  WARPGLASS_SERVE(cudaDestroyTextureObject);
  WARPGLASS_SERVE(cudaDestroySurfaceObject);
  WARPGLASS_SERVE(cudaGetTextureObjectResourceDesc);
  WARPGLASS_SERVE(cudaGetSurfaceObjectResourceDesc);
  WARPGLASS_SERVE(cudaGetTextureObjectTextureDesc);
}

}  // namespace warpglass::runtime
