// mma and wmma.mma
#include "simulator/instructions/floats.h"
#include "simulator/instructions/fragments.h"
#include "simulator/port.h"

namespace warpglass::sim {
namespace {

struct MatrixProduct {
  U32 shape : 8, a : 4, b : 4, c : 4, d : 4;
  U32 aRegisters : 4;  ///< Listed, with those that wmma repeats.
  U32 countsDifferences : 2, isWmma : 2;

  Fragment fragment(MatrixRole role, U32 element) const {
    return {kMatrixShapes[shape], role, static_cast<Element>(element)};
  }
};

/// Column after column. A double holds every element, and every product of two but f64's.
template <int Size>
struct Matrix {
  int rows = 0;
  std::array<double, Size> values;

  double& at(int row, int column) { return values[column * rows + row]; }
  const double& at(int row, int column) const { return values[column * rows + row]; }
};
constexpr int kLargestFloatFactor = 512, kLargestFactor = 16 * 256, kLargestAccumulator = 256;

template <int Size>
void unpackMatrix(const Warp& warp, const Operand* registers, const Fragment& fragment, Matrix<Size>& matrix) {
  matrix.rows = fragment.rows();
  const int each = fragment.perRegister();
  for (int index = 0; index < fragment.registers() * each; ++index) {
    const std::byte* row = warp.row(registers[index / each]);
    const int shift = index % each * bitsOf(fragment.element());
    std::array<double, kWarpSize> values;
    const auto read = [&](auto value) {
      for (int lane = 0; lane < kWarpSize; ++lane) values[lane] = value(readLane<U32>(row, lane) >> shift);
    };
    switch (fragment.element()) {
      case Element::F16: read([](U32 bits) { return Half::widen(bits); }); break;
      case Element::BF16: read([](U32 bits) { return Bfloat::widen(bits); }); break;
      case Element::TF32: read([](U32 bits) { return std::bit_cast<float>(bits & 0xffffe000); }); break;
      case Element::F32: read([](U32 bits) { return std::bit_cast<float>(bits); }); break;
      case Element::F64: values = readAs<decltype(values)>(row); break;
      case Element::E4M3: read([](U32 bits) { return widenE4m3(bits); }); break;
      case Element::E5M2: read([](U32 bits) { return Half::widen(bits << 8); }); break;
      case Element::S32: read([](U32 bits) { return static_cast<S32>(bits); }); break;
      case Element::S8: read([](U32 bits) { return static_cast<S8>(bits); }); break;
      case Element::U8: read([](U32 bits) { return static_cast<U8>(bits); }); break;
      case Element::S4: read([](U32 bits) { return static_cast<S32>(bits << 28) >> 28; }); break;
      case Element::U4: read([](U32 bits) { return bits & 15; }); break;
      case Element::B1: read([](U32 bits) { return bits & 1; }); break;
    }
    const Fragment::Position first = fragment.first(index);
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const auto [r, c] = fragment.inLane(first, lane);
      matrix.at(r, c) = values[lane];
    }
  }
}

/// Its values fit the element type.
void packMatrix(Warp& warp, const Operand* registers, const Fragment& fragment,
                const Matrix<kLargestAccumulator>& matrix, LaneMask lanes) {
  for (int i = 0; i < fragment.registers(); ++i) {
    const Fragment::Position first = fragment.first(i * fragment.perRegister());
    const auto value = [&](int lane, int next = 0) {
      const auto [r, c] = fragment.inLane(first, lane);
      return matrix.at(r, c + next);
    };
    std::byte* row = warp.row(registers[i]);
    if (fragment.element() == Element::F64) {
      writeLanes<double>(row, lanes, value);
    } else if (fragment.element() == Element::F32) {
      writeLanes<float>(row, lanes, [&](int lane) { return canonical(static_cast<float>(value(lane))); });
    } else if (fragment.element() == Element::F16) {
      writeLanes<U32>(row, lanes,
                      [&](int lane) { return Half::narrow(value(lane)) | U32{Half::narrow(value(lane, 1))} << 16; });
    } else {
      writeLanes<U32>(row, lanes, [&](int lane) { return static_cast<U32>(static_cast<S64>(value(lane))); });
    }
  }
}

/// The weight of the leading bit in a type whose least normal number is `least`; 0 for zero.
inline double leadingBit(double value, double least) {
  const auto bit = std::bit_cast<double>(std::bit_cast<U64>(value) & U64{0x7ff} << 52);
  return bit == 0 || bit > 0x1p200 ? 0 : bit < least ? least : bit;
}

inline double leastNormal(Element element) {
  return element == Element::BF16 || element == Element::TF32 || element == Element::F32 ? 0x1p-126 : 0x1p-14;
}

inline double truncatedToFloat(double value) {
  const auto normal = std::bit_cast<double>(std::bit_cast<U64>(value) >> 29 << 29);
  const double tiny = std::trunc(value * 0x1p149) * 0x1p-149;
  return std::abs(value) < 0x1p-126 ? tiny : normal;
}

/// An H100 adds the exact products and the accumulator in one step: it lines them up under the largest exponent, cuts
/// each off 25 bits below it, and rounds the sum towards zero for f32, or to the nearest f16.
void addFloatProducts(const Matrix<kLargestFloatFactor>& left, const Matrix<kLargestFloatFactor>& right, int depth,
                      int step, Element factors, Element result, Matrix<kLargestAccumulator>& sums) {
  constexpr int kStrip = 8;
  Matrix<kLargestFloatFactor> leftBits, rightBits;
  leftBits.rows = left.rows, rightBits.rows = right.rows;
  const double least = leastNormal(factors), leastSum = leastNormal(result);
  for (int i = 0; i < left.rows * depth; ++i) leftBits.values[i] = leadingBit(left.values[i], least);
  for (int i = 0; i < right.rows * depth; ++i) rightBits.values[i] = leadingBit(right.values[i], least);

  for (int begin = 0; begin < depth; begin += step) {
    // With k outermost, no addition waits for the one before.
    const auto forEachProduct = [&](const Matrix<kLargestFloatFactor>& a, const Matrix<kLargestFloatFactor>& b,
                                    auto take) {
      for (int k = begin; k < begin + step; ++k) {
        for (int row = 0; row < left.rows; row += kStrip) {
          const auto strip = readAs<std::array<double, kStrip>>(reinterpret_cast<const std::byte*>(&a.at(row, k)));
          for (int column = 0, first = row; column < right.rows; ++column, first += left.rows) {
            const double other = b.at(column, k);
#pragma GCC unroll 1
            for (int i = 0; i < kStrip; ++i) take(first + i, strip[i] * other);
          }
        }
      }
    };
    const std::span values = std::span(sums.values).first(left.rows * right.rows);
    const int count = left.rows * right.rows;
    std::array<double, kLargestAccumulator> largest, scale, total;
    for (int i = 0; i < count; ++i) largest[i] = std::max(leadingBit(values[i], leastSum), 0x1p-133);
    forEachProduct(leftBits, rightBits, [&](int i, double bit) { largest[i] = largest[i] < bit ? bit : largest[i]; });
    for (int i = 0; i < count; ++i) scale[i] = 0x1p25 / largest[i], total[i] = std::trunc(values[i] * scale[i]) + 0.0;
    forEachProduct(left, right, [&](int i, double product) { total[i] += std::trunc(product * scale[i]); });
    for (int i = 0; i < count; ++i) values[i] = total[i] * largest[i] * 0x1p-25;
    if (result == Element::F16) {
      for (double& sum : values) sum = Half::widen(Half::narrow(sum)) + 0.0;
    } else {
      for (double& sum : values) sum = truncatedToFloat(sum) + 0.0;
    }
  }
}

/// Calls add(left, right, depth, sums) to make sums(i, j) += Σ left(i, k) · right(j, k).
template <int FactorSize, class Add>
inline void multiplyMatrices(Warp& warp, const Instruction& instruction, LaneMask lanes, Add add) {
  const auto product = std::bit_cast<MatrixProduct>(instruction.modifiers.variant);
  const Fragment addend = product.fragment(MatrixRole::Accumulator, product.c);
  const Operand* inputs = instruction.operands.data() + instruction.outputs;
  Matrix<FactorSize> a, b;
  Matrix<kLargestAccumulator> sums;
  unpackMatrix(warp, inputs, product.fragment(MatrixRole::A, product.a), a);
  unpackMatrix(warp, inputs + product.aRegisters, product.fragment(MatrixRole::B, product.b), b);
  unpackMatrix(warp, &instruction.operands.back() - addend.registers(), addend, sums);
  // Budgets and Stop go by instructions, and this one takes as long as one for every few products.
  warp.port().instructions += a.rows * b.rows * kMatrixShapes[product.shape].k / 8;
  add(addend.transposed() ? b : a, addend.transposed() ? a : b, kMatrixShapes[product.shape].k, sums);
  packMatrix(warp, instruction.operands.data(), product.fragment(MatrixRole::Accumulator, product.d), sums, lanes);
}

/// An H100 widens fp8 to f16 and takes two steps, the first for the lower half of each register. It adds the
/// accumulator last, with an ordinary addition.
void addFp8Products(const Matrix<kLargestFloatFactor>& left, const Matrix<kLargestFloatFactor>& right, int depth,
                    Matrix<kLargestAccumulator>& sums) {
  const auto lowerHalvesFirst = [&](const Matrix<kLargestFloatFactor>& from) {
    Matrix<kLargestFloatFactor> to{from.rows};
    for (int k = 0; k < depth; ++k)
      std::copy_n(&from.at(0, k), from.rows, &to.at(0, k / 2 % 2 * depth / 2 + k / 4 * 2 + k % 2));
    return to;
  };
  Matrix<kLargestAccumulator> products{sums.rows};
  addFloatProducts(lowerHalvesFirst(left), lowerHalvesFirst(right), depth, depth / 2, Element::F16, Element::F32,
                   products);
  for (int i = 0; i < left.rows * right.rows; ++i) sums.values[i] += products.values[i];
}

void multiplyFloats(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const auto product = std::bit_cast<MatrixProduct>(instruction.modifiers.variant);
  const auto result = static_cast<Element>(product.c == product.d ? product.d : static_cast<U32>(Element::F32));
  multiplyMatrices<kLargestFloatFactor>(
      warp, instruction, lanes, [&](const auto& left, const auto& right, int depth, auto& sums) {
        const auto factors = static_cast<Element>(product.a);
        if (bitsOf(factors) == 8) return addFp8Products(left, right, depth, sums);
        addFloatProducts(left, right, depth, product.isWmma && factors == Element::TF32 ? 4 : depth, factors, result,
                         sums);
      });
}

/// For f64 and the integers: a chain of multiply-adds.
void multiplyInOrder(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const bool differences = std::bit_cast<MatrixProduct>(instruction.modifiers.variant).countsDifferences != 0;
  multiplyMatrices<kLargestFactor>(warp, instruction, lanes,
                                   [&](const auto& left, const auto& right, int depth, auto& sums) {
                                     for (int column = 0; column < right.rows; ++column) {
                                       for (int k = 0; k < depth; ++k) {
                                         for (int row = 0; row < left.rows; ++row) {
                                           const double a = left.at(row, k), b = right.at(column, k);
                                           double& sum = sums.at(row, column);
                                           sum = differences ? sum + (a != b) : std::fma(a, b, sum);
                                         }
                                       }
                                     }
                                     if (!instruction.modifiers.saturate) return;
                                     for (double& sum : std::span(sums.values).first(left.rows * right.rows))
                                       sum = std::clamp(sum, -0x1p31, 0x1p31 - 1);
                                   });
}

Element accumulatorFor(Element factor) {
  return factor == Element::F64 ? Element::F64 : factor >= Element::S8 ? Element::S32 : Element::F32;
}

void decodeMatrixProduct(Decoder& d) {
  const bool wmma = d.name() == "wmma";
  if (wmma && !d.take("mma")) d.reject();
  d.take("sync");
  d.take("aligned");
  // A wmma fragment is the same whichever way its matrix lay in memory.
  const std::optional<int> layoutOfA = d.takeOneOf({"row", "col"}), layoutOfB = d.takeOneOf({"row", "col"});
  if (!wmma && (layoutOfA != 0 || layoutOfB != 1)) d.reject();
  const U8 shape = takeMatrixShape(d);
  const bool countsDifferences = d.take("popc") && d.takeOneOf({"xor", "and"}) == 0;
  std::vector<Element> types;
  while (const std::optional<Element> element = takeElement(d)) types.push_back(*element);
  if (wmma && types.size() == 2) types = {types[0], Element::F16, Element::F16, types[1]};
  if (types.size() != 4) d.reject();
  const Element result = types[0], a = types[1], b = types[2], c = types[3], wide = accumulatorFor(a);
  const auto accumulates = [&](Element element) {
    return element == wide || (a == Element::F16 && element == Element::F16);
  };
  if (!accumulates(c) || !accumulates(result) || accumulatorFor(b) != wide || bitsOf(a) != bitsOf(b)) d.reject();
  const auto [m, n, k] = kMatrixShapes[shape];
  if (wide == Element::F32 && std::max(m, n) * k > kLargestFloatFactor) d.reject();
  if (wide == Element::F64) d.takeFloatModifiers();
  if (wide == Element::S32) d.instruction().modifiers.saturate = d.take("satfinite");

  const auto bind = [&](std::size_t operand, MatrixRole role, Element element) {
    const Fragment fragment(kMatrixShapes[shape], role, element);
    const int count = wmma ? fragment.wmmaRegisters(role) : fragment.registers();
    if (!fragment.fillsTiles() || count > 8) d.reject();
    operand == 0 ? d.output(0, fragment.registerType(), count) : d.input(operand, fragment.registerType(), count);
    return static_cast<U32>(count);
  };
  bind(0, MatrixRole::Accumulator, result);
  const U32 aRegisters = bind(1, MatrixRole::A, a);
  bind(2, MatrixRole::B, b);
  bind(3, MatrixRole::Accumulator, c);
  d.collectiveOfWarp();
  d.instruction().modifiers.variant =
      std::bit_cast<U32>(MatrixProduct{shape, static_cast<U32>(a), static_cast<U32>(b), static_cast<U32>(c),
                                       static_cast<U32>(result), aRegisters, countsDifferences, wmma});
  d.handler(wide == Element::F32 ? fastest<multiplyFloats>() : upToAvx2<withRounding<multiplyInOrder>>());
}

}  // namespace

std::span<const Opcode> matrixMultiplyOpcodes() {
  static constexpr Opcode kOpcodes[] = {{"mma", decodeMatrixProduct}, {"wmma", decodeMatrixProduct}};
  return kOpcodes;
}

}  // namespace warpglass::sim
