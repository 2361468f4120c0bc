// Copies and memsets.
#pragma once

#include <driver_types.h>

#include "program/runtime/turn.h"

namespace warpglass::runtime {

// These throw Failure for what a GPU would turn down. A graph's own memory need not exist yet if it is `forGraph`.
void validateCopy(Call& call, const CopyWork& copy, cudaMemcpyKind kind, bool forGraph);
void validateFill(Call& call, const FillWork& fill, bool forGraph);

/// With no stream it is the blocking form, in the default one.
void submitCopy(Call& call, const CopyWork& copy, cudaMemcpyKind kind, std::optional<Address> stream);
void submitFill(Call& call, const FillWork& fill, std::optional<Address> stream);

void runCopy(Turn& turn, const CopyWork& copy);
void runFill(Turn& turn, const FillWork& fill);

/// The bytes of its buffer that an extent covers.
ByteSet bytesOf(const Buffer& buffer, const Side& side, const Extent& extent);

}  // namespace warpglass::runtime
