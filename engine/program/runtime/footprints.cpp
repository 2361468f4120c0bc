#include "program/runtime/footprints.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <limits>
#include <new>
#include <unordered_map>

namespace warpglass::runtime {

/// A bit for each byte. Its pages cost nothing until they are marked.
class ByteBits {
 public:
  void mark(const sim::Access& access, sim::LaneMask lanes) {
    if (!words_) words_.reset(static_cast<std::uint64_t*>(std::calloc(access.allocation->bytes.size() / 64 + 1, 8)));
    if (!words_) throw std::bad_alloc();
    const std::uint64_t bits = (std::uint64_t{1} << access.bytes) - 1;
    std::uint64_t* const words = words_.get();
    std::int64_t first = first_, last = last_;
    if (access.pattern == sim::AccessPattern::Repeats) lanes = 1U | 1U << sim::kHalfWarp;
    if (access.pattern == sim::AccessPattern::Runs) {
      for (const int lane : {0, sim::kHalfWarp}) {
        const std::int64_t begin = access.offsets[lane], end = begin + sim::kHalfWarp * access.bytes;
        for (std::int64_t at = begin; at < end; at = (at | 63) + 1) {
          words[at >> 6] |= ~std::uint64_t{0} >> (64 - std::min<std::int64_t>(end - at, 64)) << (at & 63);
        }
        first = std::min(first, begin >> 6);
        last = std::max(last, (end - 1) >> 6);
      }
      lanes = 0;
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      const std::int64_t offset = access.offsets[std::countr_zero(lanes)], word = offset >> 6;
      words[word] |= bits << (offset & 63);
      first = std::min(first, word);
      last = std::max(last, word);
    }
    first_ = first;
    last_ = last;
  }

  /// Of all of them together.
  static ByteSet bytesOf(const std::vector<const ByteBits*>& all) {
    ByteBits hull;
    for (const ByteBits* bits : all) {
      hull.first_ = std::min(hull.first_, bits->first_);
      hull.last_ = std::max(hull.last_, bits->last_);
    }
    ByteSet bytes;
    for (std::int64_t index = hull.first_; index <= hull.last_ && !bytes.isFull(); ++index) {
      std::uint64_t word = 0;
      for (const ByteBits* bits : all) word |= bits->words_ ? bits->words_.get()[index] : 0;
      while (word != 0) {
        const int begin = std::countr_zero(word), end = begin + std::countr_one(word >> begin);
        bytes.append({64 * index + begin, 64 * index + end});
        word = end == 64 ? 0 : word >> end << end;
      }
    }
    return bytes;
  }

 private:
  struct Free {
    void operator()(std::uint64_t* words) const { std::free(words); }
  };
  std::unique_ptr<std::uint64_t, Free> words_;
  std::int64_t first_ = std::numeric_limits<std::int64_t>::max(), last_ = -1;
};

struct BufferBits {
  ByteBits read, written, signalled;
  bool flagged = false;
};

class FootprintTaker::Marks : public std::unordered_map<int, BufferBits> {};

class FootprintTaker::Observer : public sim::Observer {
 public:
  explicit Observer(Marks& marks) : marks_(marks) {}

  void accessed(const sim::WarpView&, const sim::Access& access) override {
    const sim::LaneMask lanes = access.lanes & ~access.faulty;
    if (!access.allocation || lanes == 0 || access.allocation->kind == sim::Allocation::Kind::Heap) return;
    if (access.space != sim::Space::Global && access.space != sim::Space::Constant) return;
    auto& [number, bits] = recent_[static_cast<unsigned>(access.buffer) / 2 % recent_.size()];
    if (!bits || number != access.buffer) {
      number = access.buffer;
      bits = &marks_[number];
    }
    if (access.kind == sim::AccessKind::Load) {
      if (!access.synchronising) bits->read.mark(access, lanes);
    } else {
      (access.synchronising ? bits->signalled : bits->written).mark(access, lanes);
      bits->flagged |= access.synchronising && access.kind == sim::AccessKind::Store;
    }
  }

 private:
  Marks& marks_;
  std::array<std::pair<int, BufferBits*>, 16> recent_{};
};

FootprintTaker::FootprintTaker() = default;
FootprintTaker::~FootprintTaker() = default;

sim::Watch FootprintTaker::watch() {
  return {{.footprint = true},
          [this] { return std::make_unique<Observer>(*marks_.emplace_back(std::make_unique<Marks>())); },
          true};
}

LaunchFootprints FootprintTaker::footprints() const {
  LaunchFootprints footprints;
  std::map<int, std::array<std::vector<const ByteBits*>, 3>> parts;
  for (const auto& marks : marks_) {
    for (const auto& [number, bits] : *marks) {
      auto& [read, written, signalled] = parts[number];
      read.push_back(&bits.read);
      written.push_back(&bits.written);
      signalled.push_back(&bits.signalled);
      if (bits.flagged) footprints.flagged.insert(number);
    }
  }
  for (const auto& [number, bits] : parts) {
    footprints.ofBuffers[number] = {ByteBits::bytesOf(bits[0]), ByteBits::bytesOf(bits[1]), ByteBits::bytesOf(bits[2])};
  }
  return footprints;
}

}  // namespace warpglass::runtime
