// A program's findings, with repeats folded.
#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "warpglass/finding.h"
#include "warpglass/program.h"

namespace warpglass::runtime {

constexpr std::size_t kMaxFindingsOfSeverity = 200;
constexpr int kNoLaunch = -1;

Finding findingAt(const SourceLine& place, FindingKind kind, Severity severity, Text message, Text remedy,
                  const SourceLine& otherPlace = {});

class FindingList {
 public:
  /// Whether adding it would list it, and not just count it or drop it.
  bool isNews(const Finding& finding) const;
  void add(Finding finding);
  /// For one from a launch's replay, which may know better words for what the launch itself showed.
  void addOrReword(Finding finding);
  bool hasError() const { return errors_ > 0; }
  bool overflowed() const { return overflowed_; }
  std::vector<Finding> finish();  ///< Errors first.

 private:
  using Key = std::tuple<FindingKind, Severity, std::string, int, std::string, int, std::string>;
  static Key keyOf(const Finding& finding);
  bool hasRoomFor(const Finding& finding) const;

  std::vector<Finding> findings_;
  std::map<Key, std::size_t> places_;
  std::set<std::ptrdiff_t> reworded_;
  std::size_t errors_ = 0;
  bool overflowed_ = false;
};

}  // namespace warpglass::runtime
