#include "simulator/observers.h"

#include <algorithm>

namespace warpglass::sim {
namespace {

class ObserverList final : public Observer {
 public:
  explicit ObserverList(std::span<const Watch> watches) {
    for (const Watch& watch : watches) members_.push_back({watch.interests, watch.makeObserver()});
  }

  void blockBegan(std::int64_t block) override {
    for (const Member& member : members_) member.observer->blockBegan(block);
  }
  void blockEnded(std::int64_t block, bool completed) override {
    for (const Member& member : members_) member.observer->blockEnded(block, completed);
  }
  void accessed(const WarpView& warp, const Access& access) override {
    for (const auto& [interests, observer] : members_) {
      if (wants(interests, access)) observer->accessed(warp, access);
    }
  }
  void ran(const WarpView& warp, int first, int last) override {
    tell(&Interests::runs, &Observer::ran, warp, first, last);
  }
  void stepped(const WarpView& warp) override { tell(&Interests::steps, &Observer::stepped, warp); }
  void exited(const WarpView& warp) override { tell(&Interests::steps, &Observer::exited, warp); }
  void arrived(const WarpView& warp) override { tell(&Interests::barriers, &Observer::arrived, warp); }
  void released() override { tell(&Interests::barriers, &Observer::released); }
  bool satisfied() const override {
    return std::ranges::all_of(members_, [](const Member& member) { return member.observer->satisfied(); });
  }

 private:
  struct Member {
    Interests interests;
    std::unique_ptr<Observer> observer;
  };

  template <class Event, class... Arguments>
  void tell(bool Interests::* interest, Event event, const Arguments&... arguments) const {
    for (const auto& [interests, observer] : members_) {
      if (interests.*interest) (*observer.*event)(arguments...);
    }
  }

  std::vector<Member> members_;
};

}  // namespace

Interests interestsOf(std::span<const Watch> watches) {
  Interests all;
  for (const Watch& watch : watches) {
    for (const auto interest : {&Interests::globalStores, &Interests::accesses, &Interests::values,
                                &Interests::barriers, &Interests::steps, &Interests::runs, &Interests::footprint}) {
      all.*interest |= watch.interests.*interest;
    }
  }
  return all;
}

std::unique_ptr<Observer> makeObservers(std::span<const Watch> watches) {
  if (watches.empty()) return nullptr;
  return watches.size() == 1 ? watches.front().makeObserver() : std::make_unique<ObserverList>(watches);
}

}  // namespace warpglass::sim
