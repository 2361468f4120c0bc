// Which volatile and atomic reads decide a branch. Those are how threads wait for each other, and are no races.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace warpglass::sim {

/// A bit for each site from which a value came. Past 64 sites, several share one.
using PollMask = std::uint64_t;

class Polls {
 public:
  enum class Role : std::uint8_t { None, Decides, Waits };  ///< One that waits decides whether a loop goes on.

  /// No bit if there is nothing more to learn about the site.
  PollMask bitOf(int site) {
    const std::size_t index = indexOf(site);
    return sites_[index].role == Role::Waits ? 0 : bitAt(index);
  }

  void decided(PollMask sites, Role role) {
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      if ((sites & bitAt(i)) != 0) sites_[i].role = std::max(sites_[i].role, role);
    }
  }

  Role roleOf(int site) const {
    const auto found = std::ranges::find(sites_, site, &Site::number);
    return found == sites_.end() ? Role::None : found->role;
  }

  void merge(const Polls& other) {
    for (const Site& site : other.sites_) {
      const std::size_t index = indexOf(site.number);
      sites_[index].role = std::max(sites_[index].role, site.role);
    }
  }

 private:
  struct Site {
    int number = 0;
    Role role = Role::None;
  };

  static PollMask bitAt(std::size_t index) { return PollMask{1} << index % 64; }

  std::size_t indexOf(int site) {
    const std::size_t index = std::ranges::find(sites_, site, &Site::number) - sites_.begin();
    if (index == sites_.size()) sites_.push_back({site});
    return index;
  }

  std::vector<Site> sites_;
};

}  // namespace warpglass::sim
