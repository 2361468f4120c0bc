// CUDA arrays, and the texture and surface objects that read them.
#pragma once

#include <driver_types.h>
#include <texture_types.h>

#include <map>
#include <memory>
#include <vector>

#include "program/runtime/handles.h"
#include "program/runtime/work.h"

namespace warpglass::runtime {

struct TexelArray {
  std::shared_ptr<Buffer> buffer;
  cudaChannelFormatDesc format{};
  cudaExtent extent{};  ///< As it was given: 0 along the axes that it lacks.
  unsigned flags = 0;
  std::int64_t texelBytes = 0;
  Extent bytes;
};

struct MipmappedArray {
  std::vector<Address> levels;
};

struct TextureObject {
  std::shared_ptr<Buffer> description;  ///< For the simulator. Its address is the object's handle.
  cudaResourceDesc resource{};
  cudaTextureDesc reading{};
};

struct Textures {
  explicit Textures(HandleSource& source) : arrays(source, "cudaArray_t"), mipmaps(source, "cudaMipmappedArray_t") {}

  Handles<TexelArray> arrays;
  Handles<MipmappedArray> mipmaps;
  std::map<Address, TextureObject> objects;
};

}  // namespace warpglass::runtime
