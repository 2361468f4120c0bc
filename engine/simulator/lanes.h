// Turns a function of one lane's values into the handler of an instruction.
#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <bit>
#include <cstring>
#include <type_traits>
#include <utility>

#include "simulator/decoder.h"
#include "simulator/warp.h"

// An output row is either an input row or apart from all of them, so lanes do not depend on each other.
#ifdef __clang__
#define WARPGLASS_LANES_APART _Pragma("clang loop vectorize(assume_safety)")
#else
#define WARPGLASS_LANES_APART _Pragma("GCC ivdep")
#endif

namespace warpglass::sim {

using U8 = std::uint8_t;
using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;
using S8 = std::int8_t;
using S16 = std::int16_t;
using S32 = std::int32_t;
using S64 = std::int64_t;

template <class T>
using Cell = std::conditional_t<sizeof(T) == 8, U64, U32>;

template <class T>
constexpr Type typeOf() {
  if constexpr (std::is_same_v<T, bool>) return Type::Pred;
  if constexpr (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Type::F32 : Type::F64;
  return static_cast<Type>(static_cast<int>(std::is_signed_v<T> ? Type::S8 : Type::U8) + std::countr_zero(sizeof(T)));
}

/// Vectorises on every instruction set, which a shift by the lane does not.
constexpr auto kLaneBits = [] {
  std::array<LaneMask, kWarpSize> bits{};
  for (int lane = 0; lane < kWarpSize; ++lane) bits[lane] = laneBit(lane);
  return bits;
}();

template <class T>
inline T readAs(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
inline void writeAs(std::byte* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

inline LaneMask readPredicate(const std::byte* row) { return readAs<LaneMask>(row); }
inline void writePredicate(std::byte* row, LaneMask values, LaneMask lanes) {
  writeAs(row, (readPredicate(row) & ~lanes) | (values & lanes));
}

template <class T>
inline T readLane(const std::byte* row, int lane) {
  if constexpr (std::is_same_v<T, bool>) {
    return (readPredicate(row) & kLaneBits[lane]) != 0;
  } else if constexpr (std::is_floating_point_v<T>) {
    return readAs<T>(row + lane * sizeof(T));
  } else {
    return static_cast<T>(readAs<Cell<T>>(row + lane * sizeof(Cell<T>)));
  }
}

template <class T>
inline void writeLane(std::byte* row, int lane, T value) {
  if constexpr (std::is_same_v<T, bool>) {
    writePredicate(row, value ? kAllLanes : 0, laneBit(lane));
  } else if constexpr (std::is_floating_point_v<T>) {
    writeAs(row + lane * sizeof(T), value);
  } else {
    writeAs(row + lane * sizeof(Cell<T>), static_cast<Cell<T>>(value));
  }
}

template <class T>
inline void copyLanes(std::byte* to, const std::byte* from, LaneMask lanes) {
  WARPGLASS_LANES_APART
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const auto fresh = readLane<Cell<T>>(from, lane), old = readLane<Cell<T>>(to, lane);
    writeLane(to, lane, (lanes & kLaneBits[lane]) != 0 ? fresh : old);
  }
}

inline void copyRow(std::byte* to, const std::byte* from, Width width, LaneMask lanes) {
  if (width == Width::Predicate) return writePredicate(to, readPredicate(from), lanes);
  width == Width::Wide ? copyLanes<U64>(to, from, lanes) : copyLanes<U32>(to, from, lanes);
}

/// The lanes for which holds(lane).
template <class Holds>
inline LaneMask lanesWhere(Holds holds) {
  alignas(CacheLine) std::array<S32, kWarpSize> truths;
  for (int lane = 0; lane < kWarpSize; ++lane) truths[lane] = holds(lane) ? -1 : 0;
#ifdef __SSE2__
  const auto four = [&](int first) { return _mm_load_si128(reinterpret_cast<const __m128i*>(&truths[first])); };
  const auto eight = [&](int first) { return _mm_packs_epi32(four(first), four(first + 4)); };
  const auto sixteen = [&](int first) {
    return static_cast<LaneMask>(_mm_movemask_epi8(_mm_packs_epi16(eight(first), eight(first + 8))));
  };
  return sixteen(0) | sixteen(kHalfWarp) << kHalfWarp;
#else
  LaneMask lanes = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) lanes |= kLaneBits[lane] & truths[lane];
  return lanes;
#endif
}

/// Sets `lanes` of a row to value(lane), which is called for all 32 and must be harmless for the others.
template <class T, class Value>
inline void writeLanes(std::byte* row, LaneMask lanes, Value value) {
  if constexpr (std::is_same_v<T, bool>) {
    writePredicate(row, lanesWhere(value), lanes);
  } else {
    alignas(CacheLine) std::byte spare[kWarpSize * sizeof(Cell<T>)];
    std::byte* to = lanes == kAllLanes ? row : spare;
    WARPGLASS_LANES_APART
    for (int lane = 0; lane < kWarpSize; ++lane) writeLane<T>(to, lane, value(lane));
    if (lanes != kAllLanes) copyLanes<T>(row, spare, lanes);
  }
}

enum class InstructionSet { Baseline, Avx2, Avx512 };
/// The best that this CPU has, or at most what WARPGLASS_SIMD names: "baseline" or "avx2".
InstructionSet instructionSet();

#ifdef __x86_64__
template <Handler Body>
[[gnu::target("avx512f,avx512vl,avx512bw,avx512dq,avx2,fma,bmi,bmi2,popcnt"), gnu::flatten]] void withAvx512(
    Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Body(warp, instruction, lanes);
}

template <auto Body, class Result, class... Arguments>
[[gnu::target("avx2,fma,bmi,bmi2,popcnt"), gnu::flatten]] Result withAvx2(Arguments... arguments) {
  return Body(arguments...);
}
#endif

/// `Body`, compiled for AVX2 if this CPU has that.
template <auto Body>
decltype(Body) upToAvx2() {
#ifdef __x86_64__
  const auto compiled = []<class Result, class... Arguments>(Result (*)(Arguments...)) {
    return &withAvx2<Body, Result, Arguments...>;
  };
  if (instructionSet() != InstructionSet::Baseline) return compiled(Body);
#endif
  return Body;
}

/// `Body`, compiled for the widest vectors that this CPU has.
template <Handler Body>
Handler fastest() {
#ifdef __x86_64__
  if (instructionSet() == InstructionSet::Avx512) return withAvx512<Body>;
#endif
  return upToAvx2<Body>();
}

template <class F, bool TakesModifiers, class Result, class... Inputs>
struct LaneHandlers {
  using Rows = std::array<const std::byte*, sizeof...(Inputs)>;

  static void bind(Decoder& decoder) {
    decoder.output(0, typeOf<Result>());
    std::size_t operand = 0;
    (decoder.input(++operand, typeOf<Inputs>()), ...);
  }

  static Rows inputRows(const Warp& warp, const Instruction& instruction) {
    const Operand* operand = instruction.operands.data();
    return {(static_cast<void>(sizeof(Inputs)), warp.row(*++operand))...};
  }

  static Result compute(const Modifiers& modifiers, const Rows& rows, int lane) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      if constexpr (TakesModifiers) {
        return F{}(modifiers, readLane<Inputs>(rows[I], lane)...);
      } else {
        return F{}(readLane<Inputs>(rows[I], lane)...);
      }
    }(std::index_sequence_for<Inputs...>{});
  }

  static void oneByOne(Warp& warp, const Instruction& instruction, LaneMask lanes) {
    const Rows rows = inputRows(warp, instruction);
    std::byte* output = warp.row(instruction.operands[0]);
    forEachLane(lanes, [&](int lane) { writeLane<Result>(output, lane, compute(instruction.modifiers, rows, lane)); });
  }

  static void allAtOnce(Warp& warp, const Instruction& instruction, LaneMask lanes) {
    const Rows rows = inputRows(warp, instruction);
    const Modifiers modifiers = instruction.modifiers;
    writeLanes<Result>(warp.row(instruction.operands[0]), lanes,
                       [&](int lane) { return compute(modifiers, rows, lane); });
  }

  static void allWarps(WarpRows output, const WarpRows& a, const WarpRows& b, const WarpRows& c, WarpMask warps,
                       const Modifiers& given) {
    static_assert(sizeof...(Inputs) <= 3);
    const std::array inputs{a, b, c};
    const Modifiers modifiers = given;
    forEachLane(warps, [&](int warp) {
      const WarpRows* input = inputs.data();
      const Rows rows{(static_cast<void>(sizeof(Inputs)), (input++)->of(warp))...};
      writeLanes<Result>(output.of(warp), kAllLanes, [&](int lane) { return compute(modifiers, rows, lane); });
    });
  }
};

template <class F, class Result, class... Inputs>
LaneHandlers<F, false, Result, Inputs...> handlersFor(Result (F::*)(Inputs...) const);
template <class F, class Result, class... Inputs>
  requires true
LaneHandlers<F, true, Result, Inputs...> handlersFor(Result (F::*)(const Modifiers&, Inputs...) const);
template <class F>
using HandlersFor = decltype(handlersFor(&F::operator()));

/// Makes `d, a, b, …` an instruction that sets d to function(a, b, …) in each active lane. The lambda captures
/// nothing, its types give the operands', and it may take `const Modifiers&` first.
template <class F>
void lanewise(Decoder& decoder, F /*function*/, Flow flow = Flow::Compute) {
  HandlersFor<F>::bind(decoder);
  decoder.pureHandler({HandlersFor<F>::oneByOne}, flow);
}

template <class F>
Handlers vectorHandlers(F /*function*/) {
  return {fastest<HandlersFor<F>::allAtOnce>(), upToAvx2<HandlersFor<F>::allWarps>()};
}

/// The same for the instructions of inner loops: many times faster, and slower to compile. The function also sees the
/// stale values of inactive lanes.
template <class F>
void vectorised(Decoder& decoder, F function, Flow flow = Flow::Compute) {
  HandlersFor<F>::bind(decoder);
  decoder.pureHandler(vectorHandlers(function), flow);
}

/// Calls visit(T{}) for the one of `Types` that stands for `type`, with .b32 as unsigned. Rejects any other.
template <class... Types, class Visit>
void withType(Type type, Visit visit) {
  if (type >= Type::B8 && type <= Type::B64) {
    type = static_cast<Type>(static_cast<int>(Type::U8) + static_cast<int>(type) - static_cast<int>(Type::B8));
  }
  if (!((type == typeOf<Types>() && (visit(Types{}), true)) || ...)) Decoder::reject();
}

/// The same by size alone, for instructions that only move bits.
template <class... Types, class Visit>
void withSize(Type type, Visit visit) {
  if (type == Type::Pred || !((bytesOf(type) == sizeof(Types) && (visit(Types{}), true)) || ...)) Decoder::reject();
}

}  // namespace warpglass::sim
