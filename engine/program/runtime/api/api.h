// What the files that serve the runtime's functions have in common.
#pragma once

#include "../../../../stand_in/compiler_interface.h"
#include "program/runtime/functions.h"

// Programs still call what NVIDIA has deprecated.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace warpglass::runtime {

constexpr auto kAlsoAfterFault = Functions::After::Works;

// These throw Failure.
void requireDevice(int device);
CopyWork linearCopy(Address to, Address from, std::size_t bytes);
CopyWork copyOf(Call& call, const cudaMemcpy3DParms& parameters);
CopyWork copyToSymbol(Call& call, Address symbol, Address from, std::size_t bytes, std::size_t offset,
                      cudaMemcpyKind kind);
CopyWork copyFromSymbol(Call& call, Address to, Address symbol, std::size_t bytes, std::size_t offset,
                        cudaMemcpyKind kind);
/// Where a box lies in a CUDA array. `corner` counts bytes along x.
Side sideInArray(Call& call, Address array, const cudaPos& corner, const Extent& extent);

/// For a list that the program first asks the length of, with a null pointer.
void setList(Call& call, Pointer<Address> list, Pointer<std::size_t> length, std::vector<Address> items);

}  // namespace warpglass::runtime
