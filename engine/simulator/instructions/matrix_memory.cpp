// Instructions that move a warp's matrix: ldmatrix, stmatrix, movmatrix, wmma.load and wmma.store.
#include "simulator/instructions/fragments.h"
#include "simulator/instructions/words.h"

namespace warpglass::sim {
namespace {

using RegisterRow = std::array<U32, kWarpSize>;
constexpr int kTileRows = 8, kTileRowBytes = 16;

/// A register is an 8 × 8 matrix of 16-bit elements, in the order of its lanes.
RegisterRow transposedTile(const RegisterRow& tile) {
  const auto from = std::bit_cast<std::array<U16, 2 * kWarpSize>>(tile);
  std::array<U16, 2 * kWarpSize> to;
  for (int i = 0; i < 2 * kWarpSize; ++i) to[i] = from[i % kTileRows * kTileRows + i / kTileRows];
  return std::bit_cast<RegisterRow>(to);
}

/// Eight lanes give the addresses of each matrix's rows.
LaneMask addressingLanes(int tiles) { return kAllLanes >> (kWarpSize - kTileRows * tiles); }

void loadTiles(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const int tiles = instruction.outputs;
  Values rows{};
  warp.port().load(warp, instruction, lanes & addressingLanes(tiles),
                   addressesOf(warp, instruction.operands[tiles], instruction.displacement), kTileRowBytes, rows);
  for (int i = 0; i < tiles; ++i) {
    RegisterRow tile;
    for (int row = 0; row < kTileRows; ++row)
      std::memcpy(&tile[4 * row], rows[i * kTileRows + row].data(), kTileRowBytes);
    if (instruction.modifiers.variant != 0) tile = transposedTile(tile);
    writeLanes<U32>(warp.row(instruction.operands[i]), lanes, [&](int lane) { return tile[lane]; });
  }
}

void storeTiles(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const int tiles = static_cast<int>(instruction.operands.size()) - 2;
  Values rows{};
  for (int i = 0; i < tiles; ++i) {
    auto tile = readAs<RegisterRow>(warp.row(instruction.operands[1 + i]));
    if (instruction.modifiers.variant != 0) tile = transposedTile(tile);
    for (int row = 0; row < kTileRows; ++row)
      std::memcpy(rows[i * kTileRows + row].data(), &tile[4 * row], kTileRowBytes);
  }
  warp.port().store(warp, instruction, lanes & addressingLanes(tiles),
                    addressesOf(warp, instruction.operands[0], instruction.displacement), kTileRowBytes, rows);
}

void takeTileModifiers(Decoder& d) {
  if (!d.take("sync") || !d.take("aligned") || !d.take("m8n8") || !d.take("b16")) d.reject();
  d.instruction().modifiers.variant = d.take("trans");
}

void decodeTileAccess(Decoder& d) {
  takeTileModifiers(d);
  const int tiles = 1 << d.takeOneOf({"x1", "x2", "x4"}).value_or(0);
  const bool loads = d.name() == "ldmatrix";
  Instruction& instruction = d.instruction();
  instruction.accessBytes = kTileRowBytes;
  instruction.elementBytes = 2;
  if (loads) d.output(0, Type::B32, tiles);
  instruction.displacement = d.address(loads ? 1 : 0, d.takeSpace());
  if (!loads) d.input(1, Type::B32, tiles);
  d.collectiveOfWarp();
  // Pipelined kernels fetch tiles that they never use, and only some lanes need an address.
  d.handler(loads ? loadTiles : storeTiles, Flow::Ignore);
}

void decodeTileTranspose(Decoder& d) {
  takeTileModifiers(d);
  d.output(0, Type::B32);
  d.input(1, Type::B32);
  d.collectiveOfWarp();
  d.handler([](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    const RegisterRow tile = transposedTile(readAs<RegisterRow>(warp.row(instruction.operands[1])));
    writeLanes<U32>(warp.row(instruction.operands[0]), lanes, [&](int lane) { return tile[lane]; });
  });
}

struct FragmentAccess {
  U8 shape;
  MatrixRole role;
  Element element;
  bool columnMajor;
};

/// A wmma matrix as it lies in memory, without the gaps between its lines.
class StoredMatrix {
 public:
  explicit StoredMatrix(const FragmentAccess& access)
      : fragment_(kMatrixShapes[access.shape], access.role, access.element),
        bits_(bitsOf(access.element)),
        byRows_(access.columnMajor == fragment_.transposed()),
        pieceBytes_(bits_ == 64 || (bits_ == 32 && byRows_ && access.role == MatrixRole::Accumulator) ? 8 : 4) {
    for (int lane = 0; lane < kWarpSize; ++lane) laneOffsets_[lane] = offsetOf(fragment_.inLane({0, 0}, lane));
  }

  const Fragment& fragment() const { return fragment_; }
  int lines() const { return byRows_ ? fragment_.rows() : fragment_.columns(); }
  int lineLength() const { return byRows_ ? fragment_.columns() : fragment_.rows(); }
  int lineBytes() const { return lineLength() * bits_ / 8; }
  int pieceBytes() const { return pieceBytes_; }
  void copyPiece(std::byte* to, const std::byte* from) const {
    pieceBytes_ == 4 ? std::memcpy(to, from, 4) : std::memcpy(to, from, 8);
  }
  bool canBeMoved() const {
    return fragment_.fillsTiles() && lines() * lineBytes() <= kMaxBytes && lineBytes() >= pieceBytes_ &&
           (bits_ >= 8 || byRows_);
  }

  /// As on the hardware, a request takes four pieces from each of eight lines. Calls move(lanes, addresses, pieces).
  template <class Move>
  void forEachRequest(const Addresses& starts, const std::byte* strides, LaneMask lanes, Move move) {
    const int across = std::min(4, lineBytes() / pieceBytes_), shift = std::countr_zero<unsigned>(across);
    for (int firstLine = 0; firstLine < lines(); firstLine += kWarpSize / across) {
      for (int firstByte = 0; firstByte < lineBytes(); firstByte += across * pieceBytes_) {
        const LaneMask some = lanes & kAllLanes >> std::max(0, kWarpSize - (lines() - firstLine) * across);
        Addresses addresses;
        std::array<std::byte*, kWarpSize> pieces;
        forEachLane(some, [&](int lane) {
          const int line = firstLine + (lane >> shift), byte = firstByte + (lane & (across - 1)) * pieceBytes_;
          addresses[lane] = starts[lane] + S64{readLane<S32>(strides, lane)} * line * bits_ / 8 + byte;
          pieces[lane] = &bytes_[line * lineBytes() + byte];
        });
        move(some, addresses, pieces);
      }
    }
  }

  /// Calls visit(lane, element, shift) for each part of a register, where `element` points into the matrix.
  template <class Visit>
  void forEachPart(int number, Visit visit) {
    // Along a row a register's elements lie side by side, and move as one. Those of less than a byte always do.
    const int each = fragment_.perRegister(), step = byRows_ ? each : 1;
    for (int part = 0; part < each; part += step) {
      std::byte* first = &bytes_[offsetOf(fragment_.first(number % fragment_.registers() * each + part))];
      for (int lane = 0; lane < kWarpSize; ++lane) visit(lane, first + laneOffsets_[lane], part * bits_);
    }
  }
  U64 partMask() const { return ~U64{0} >> (64 - std::max(bits_, byRows_ ? 32 : 8)); }

 private:
  static constexpr int kMaxBytes = 1024;

  int offsetOf(Fragment::Position at) const {
    return (byRows_ ? at.row * lineLength() + at.column : at.column * lineLength() + at.row) * bits_ / 8;
  }

  Fragment fragment_;
  int bits_;
  bool byRows_;
  int pieceBytes_;
  std::array<int, kWarpSize> laneOffsets_;                  ///< Of each lane's elements, from those of lane 0.
  std::array<std::byte, kMaxBytes + sizeof(U64)> bytes_{};  ///< Every element can be reached as a U64.
};

void loadFragment(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  StoredMatrix matrix(std::bit_cast<FragmentAccess>(instruction.modifiers.variant));
  const Operand* inputs = instruction.operands.data() + instruction.outputs;
  matrix.forEachRequest(addressesOf(warp, inputs[0], instruction.displacement), warp.row(inputs[1]), lanes,
                        [&](LaneMask some, const Addresses& addresses, const auto& pieces) {
                          Values values;
                          warp.port().load(warp, instruction, some, addresses, matrix.pieceBytes(), values);
                          forEachLane(some, [&](int lane) { matrix.copyPiece(pieces[lane], values[lane].data()); });
                        });
  for (int i = 0; i < instruction.outputs; ++i) {
    Port::Words words{};
    matrix.forEachPart(i, [&words, mask = matrix.partMask()](int lane, const std::byte* element, int shift) {
      words[lane] |= (readAs<U64>(element) & mask) << shift;
    });
    writeWords(warp, instruction.operands[i], lanes, words);
  }
}

void storeFragment(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  StoredMatrix matrix(std::bit_cast<FragmentAccess>(instruction.modifiers.variant));
  const int count = matrix.fragment().registers();
  for (int i = 0; i < count; ++i) {
    const Port::Words words = readWords(warp, instruction.operands[1 + i]);
    matrix.forEachPart(i, [&](int lane, std::byte* element, int shift) {
      writeAs(element, readAs<U64>(element) | (words[lane] >> shift & matrix.partMask()));
    });
  }
  matrix.forEachRequest(addressesOf(warp, instruction.operands[0], instruction.displacement),
                        warp.row(instruction.operands[1 + count]), lanes,
                        [&](LaneMask some, const Addresses& addresses, const auto& pieces) {
                          Values values{};
                          forEachLane(some, [&](int lane) { matrix.copyPiece(values[lane].data(), pieces[lane]); });
                          warp.port().store(warp, instruction, some, addresses, matrix.pieceBytes(), values);
                        });
}

void decodeFragmentAccess(Decoder& d) {
  const bool loads = d.take("load");
  std::optional<int> role;
  if (loads) role = d.takeOneOf({"a", "b", "c"});
  if (!loads && d.take("store") && d.take("d")) role = static_cast<int>(MatrixRole::Accumulator);
  const std::optional<int> layout = d.takeOneOf({"row", "col"});
  const std::optional<Element> element = takeElement(d);
  if (!role || !layout || !element || !d.take("sync")) d.reject();
  d.take("aligned");
  const FragmentAccess access{takeMatrixShape(d), static_cast<MatrixRole>(*role), *element, *layout == 1};
  const StoredMatrix matrix(access);
  if (!matrix.canBeMoved() || (access.role == MatrixRole::Accumulator && bitsOf(*element) < 16)) d.reject();
  const Type type = matrix.fragment().registerType();
  const int count = matrix.fragment().wmmaRegisters(access.role);
  Instruction& instruction = d.instruction();
  instruction.modifiers.variant = std::bit_cast<U32>(access);
  instruction.accessBytes = matrix.pieceBytes();
  instruction.elementBytes = std::max(1, bitsOf(*element) / 8);
  if (loads) d.output(0, type, count);
  instruction.displacement = d.address(loads ? 1 : 0, d.takeSpace());
  if (!loads) d.input(1, type, count);
  d.operandCount() > 2 ? d.input(2, Type::U32) : d.constant(matrix.lineLength(), Type::U32);
  d.collectiveOfWarp();
  d.handler(loads ? upToAvx2<loadFragment>() : storeFragment, loads ? Flow::LoadAll : Flow::StoreAll);
}

}  // namespace

std::span<const Opcode> matrixMemoryOpcodes() {
  static constexpr Opcode kOpcodes[] = {
      {"ldmatrix", decodeTileAccess},
      {"stmatrix", decodeTileAccess},
      {"movmatrix", decodeTileTranspose},
      {"wmma", decodeFragmentAccess},
  };
  return kOpcodes;
}

}  // namespace warpglass::sim
