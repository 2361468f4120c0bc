// The families of instructions, one to a file. Several may list one name, such as "add": each is tried in turn.
#pragma once

#include "simulator/decoder.h"

namespace warpglass::sim {

std::span<const Opcode> asyncCopyOpcodes();
std::span<const Opcode> atomicOpcodes();
std::span<const Opcode> bitOpcodes();
std::span<const Opcode> compareOpcodes();
std::span<const Opcode> controlOpcodes();
std::span<const Opcode> convertOpcodes();
std::span<const Opcode> floatOpcodes();
std::span<const Opcode> halfOpcodes();
std::span<const Opcode> integerOpcodes();
std::span<const Opcode> matrixMemoryOpcodes();
std::span<const Opcode> matrixMultiplyOpcodes();
std::span<const Opcode> mbarrierOpcodes();
std::span<const Opcode> memoryOpcodes();
std::span<const Opcode> moveOpcodes();
std::span<const Opcode> packedOpcodes();
std::span<const Opcode> surfaceOpcodes();
std::span<const Opcode> textureOpcodes();
std::span<const Opcode> warpOpcodes();

inline constexpr std::array kFamilies{
    asyncCopyOpcodes, atomicOpcodes, bitOpcodes,     compareOpcodes,      controlOpcodes,        convertOpcodes,
    floatOpcodes,     halfOpcodes,   integerOpcodes, matrixMemoryOpcodes, matrixMultiplyOpcodes, mbarrierOpcodes,
    memoryOpcodes,    moveOpcodes,   packedOpcodes,  surfaceOpcodes,      textureOpcodes,        warpOpcodes};

}  // namespace warpglass::sim
