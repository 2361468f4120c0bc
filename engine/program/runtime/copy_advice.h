// Advice on a copy to the host that brings back too little, or what nothing has written.
#pragma once

#include "program/runtime/turn.h"

namespace warpglass::runtime {

void adviseOnCopyBack(Turn& turn, const CopyWork& copy, const Buffer& from);

}  // namespace warpglass::runtime
