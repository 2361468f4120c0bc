#include "observe/watching.h"

#include <algorithm>

namespace warpglass::observe {
namespace {

class LentObserver final : public sim::Observer {
 public:
  explicit LentObserver(sim::Observer& owner) : owner_(owner) {}

  void blockBegan(std::int64_t block) override { owner_.blockBegan(block); }
  void blockEnded(std::int64_t block, bool completed) override { owner_.blockEnded(block, completed); }
  void accessed(const sim::WarpView& warp, const sim::Access& access) override { owner_.accessed(warp, access); }
  void stepped(const sim::WarpView& warp) override { owner_.stepped(warp); }
  void exited(const sim::WarpView& warp) override { owner_.exited(warp); }
  void arrived(const sim::WarpView& warp) override { owner_.arrived(warp); }
  void released() override { owner_.released(); }
  bool satisfied() const override { return owner_.satisfied(); }

 private:
  sim::Observer& owner_;
};

}  // namespace

Text caveatOf(const sim::Outcome& outcome) {
  if (outcome.ending == sim::Ending::MayHang) {
    return say("A block was given up after %1 instructions, on line %2. It may never end.",
               grouped(kMaxBlockInstructions), outcome.stuck ? outcome.stuck->line : 0);
  }
  if (outcome.ending == sim::Ending::Faulted) {
    for (const FindingKind kind : {FindingKind::Unsupported, FindingKind::DeviceFault, FindingKind::Barrier}) {
      const auto cause = std::ranges::find(outcome.findings, kind, &Finding::kind);
      if (cause != outcome.findings.end()) return say("The simulator stopped early. %1", cause->message);
    }
    return say("The simulator stopped early, at a fault.");
  }
  if (outcome.blocksCommunicate) {
    return say("Blocks communicate through global memory, so they may behave differently in another order.");
  }
  return {};
}

std::function<std::unique_ptr<sim::Observer>()> lend(sim::Observer& observer) {
  return [&observer] { return std::make_unique<LentObserver>(observer); };
}

}  // namespace warpglass::observe
