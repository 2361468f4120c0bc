// The work that the ladders' benchmark measures.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpglass::testing {

/// Shapes from real networks, whose shares are summed up in one row.
struct Suite {
  std::string_view name, title;
  double meanFloor = 0, worstFloor = 0;
};

inline constexpr std::array<Suite, 5> kSuites{{{"conv-f16", "`conv` f16 NHWC", 1.0, 0.75},
                                               {"conv-f32", "`conv` f32 NCHW", 0.9, 0.75},
                                               {"matmul-f16", "`matmul` f16", 1.1, 0.9},
                                               {"matmul-f32", "`matmul` f32", 1.1, 0.9},
                                               {"matmul-f64", "`matmul` f64, 4096³", 0.9, 0.9}}};

struct Entry {
  std::string operation, title, settings;
  std::vector<std::string> rungs{"tuned"};  ///< The last is the best.
  std::optional<double> floor;              ///< The least share of a headline, which is shown with all its rungs.
  const Suite* suite = nullptr;
  bool againstCopy = false;  ///< In place of the operation's library.

  /// What `--only` calls it, beside its operation's name.
  std::string_view part() const { return floor ? "headlines" : suite ? suite->name : "others"; }
};

std::vector<Entry> allEntries();

}  // namespace warpglass::testing
