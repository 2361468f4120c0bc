// Stretches of a buffer's bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace warpglass::runtime {

struct Stretch {
  std::int64_t begin = 0, end = 0;

  std::int64_t bytes() const { return end - begin; }
  bool operator==(const Stretch&) const = default;
};

/// A set of more stretches than this loses its last ones. So it may hide a race, but never makes one up.
constexpr std::size_t kMaxStretches = 1 << 16;

class ByteSet {
 public:
  ByteSet() = default;
  ByteSet(Stretch stretch) { append(stretch); }

  /// It must not begin before the last one does.
  void append(Stretch stretch);

  bool empty() const { return stretches_.empty(); }
  std::int64_t bytes() const;
  bool isFull() const { return stretches_.size() >= kMaxStretches; }
  const std::vector<Stretch>& stretches() const { return stretches_; }  ///< Ascending, with gaps between them.

  std::optional<std::int64_t> firstInBoth(const ByteSet& other) const;
  ByteSet widenedTo(std::int64_t grain) const;

  friend ByteSet operator|(const ByteSet& left, const ByteSet& right);
  friend ByteSet operator-(const ByteSet& left, const ByteSet& right);
  bool operator==(const ByteSet&) const = default;

 private:
  std::vector<Stretch> stretches_;
};

/// What one piece of work did to one buffer.
struct Footprint {
  ByteSet read, written;
  ByteSet signalled;  ///< Written by atomic or volatile accesses, which do not race with each other.

  bool writes() const { return !written.empty() || !signalled.empty(); }
};

}  // namespace warpglass::runtime
