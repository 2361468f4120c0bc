#include "observe/launch_map.h"

#include <algorithm>
#include <chrono>

namespace warpglass::observe {
namespace {

constexpr std::int64_t kTellingBlocks = 1024;
constexpr std::int64_t kBatchInstructions = 1'000'000, kMaxBatchBlocks = 1 << 14, kMinBatchBlocks = 4;

WriteRecord recordFor(const CapturedLaunch& captured) {
  const LaunchShape& shape = captured.shape();
  if (shape.warps() > kMaxMappedWarps) {
    throw Refusal(say("This launch has %1 warps, and the picture holds at most %2.", grouped(shape.warps()),
                      grouped(kMaxMappedWarps)),
                  Culprit::Grid);
  }
  return WriteRecord(captured);
}

}  // namespace

LaunchMap::LaunchMap(const CapturedLaunch& captured)
    : captured_(captured),
      record_(recordFor(captured)),
      replay_(std::in_place, captured, Build::Optimised),
      telling_(record_.sampleBlocks()) {
  for (const std::int64_t block : blocksInOrder(captured.shape().grid, kTellingBlocks)) {
    if (std::ranges::count(record_.sampleBlocks(), block) == 0) telling_.push_back(block);
  }
  batchBlocks_ = std::ssize(record_.sampleBlocks()) + 1;
}

LaunchSurvey LaunchMap::observe(double seconds, const Context& context) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  for (;;) {
    const std::scoped_lock lock(running_);
    context.throwIfStopped();
    if (!complete() && !gaveUp_) run(nextBlocks(batchBlocks_), context);
    if (complete() || gaveUp_) replay_.reset();
    if (!replay_ || std::chrono::steady_clock::now() >= deadline) return survey();
  }
}

std::vector<std::int64_t> LaunchMap::nextBlocks(std::int64_t count) {
  const std::int64_t telling = std::ssize(telling_), end = telling + captured_.shape().grid.volume();
  std::vector<std::int64_t> blocks;
  for (; std::ssize(blocks) < count && position_ < end; ++position_) {
    // A batch ends with the telling blocks, since the ascending order names them again.
    if (position_ == telling && !blocks.empty()) break;
    const std::int64_t block = position_ < telling ? telling_[position_] : position_ - telling;
    if (!record_.hasObserved(block)) blocks.push_back(block);
  }
  return blocks;
}

void LaunchMap::run(std::vector<std::int64_t> blocks, const Context& context) {
  if (blocks.empty()) return;
  const std::int64_t asked = std::ssize(blocks);
  sim::Options options{.blocks = std::move(blocks), .instructionBudget = kMaxBlockInstructions};
  record_.watch(options);
  sim::Outcome outcome;
  try {
    outcome = replay_->run(std::move(options), {.stop = context.stop});
  } catch (...) {
    gaveUp_ = spoiled_ = true;
    throw;
  }
  if (outcome.ending == sim::Ending::BudgetSpent) position_ = 0;
  gaveUp_ = outcome.ending != sim::Ending::Completed && outcome.ending != sim::Ending::BudgetSpent;
  if (gaveUp_) caveat_ = caveatOf(outcome);

  const std::int64_t each = outcome.instructions / std::max<std::int64_t>(outcome.blocksCompleted, 1) + 1;
  batchBlocks_ = std::clamp(std::min(kBatchInstructions / each, 16 * asked), kMinBatchBlocks, kMaxBatchBlocks);
}

LaunchSurvey LaunchMap::survey() const {
  LaunchSurvey survey{.launch = captured_.info,
                      .blocksObserved = record_.blocksObserved(),
                      .idleThreads = record_.idleThreads(),
                      .helperThreads = record_.helperThreads(),
                      .strayedThreads = record_.strayedThreads(),
                      .finished = complete() || gaveUp_,
                      .caveat = caveat_};
  const auto add = [&](std::size_t which, bool evenIfUntouched) {
    const TensorRecord& tensor = record_.tensors()[which];
    OutputSurvey output{tensor.tensor()};
    tensor.withParticulars([&](const TensorRecord::Particulars& all) {
      output.written = all.tally.written;
      output.writtenTwice = all.tally.writtenTwice;
      output.combined = all.tally.combined;
      output.outOfRange = all.tally.outOfRange;
      if (record_.keepsLinks(output.tensor)) output.links.emplace(all.links.begin(), all.links.end());
    });
    if (output.written + output.outOfRange == 0 && !evenIfUntouched) return;
    const OutputPicture picture = pictureOf(which);
    output.layout = picture.layout();
    if (picture.lattice()) std::tie(output.blockRows, output.blockColumns) = picture.lattice()->blockExtent();
    survey.outputs.insert(output.tensor.name == captured_.output ? survey.outputs.begin() : survey.outputs.end(),
                          output);
  };
  // Where there are several launches, an untouched output may well be another's to write.
  for (std::size_t i = 0; i < captured_.buffers.size(); ++i) {
    add(i, captured_.buffers[i].description.role == Role::Output && captured_.onlyLaunch);
  }
  if (survey.outputs.empty() && !captured_.output.empty()) add(captured_.bufferNamed(captured_.output), true);
  return survey;
}

LaunchPixels LaunchMap::draw(const ReadLaunchMap& request) const {
  const std::int64_t blocks = record_.blocksObserved();
  LaunchPixels picture = request.tensor.empty() ? drawGrid(record_, request)
                                                : pictureOf(captured_.bufferNamed(request.tensor)).draw(request);
  picture.blocksObserved = blocks;
  return picture;
}

Writers LaunchMap::writers(const ReadWriters& request) {
  const std::size_t which = captured_.bufferNamed(request.tensor);
  const Sheet& sheet = record_.tensors()[which].sheet();
  if (request.first < 0 || request.count < 1 || request.count > kMaxWritersInAnswer ||
      request.first > sheet.elements - request.count) {
    throw Refusal(say("%1 has %2 elements, of which %3 from index %4 cannot be listed.", request.tensor,
                      grouped(sheet.elements), grouped(request.count), request.first));
  }
  // These few blocks are not stopped half way, which would spoil the map each time that a user clicks twice.
  if (record_.blocksObserved() == 0) observe(0, {});
  if (const OutputPicture picture = pictureOf(which); picture.writerOf(request.first).mark == Mark::Pending) {
    const auto likely = picture.lattice() ? picture.lattice()->blockAt(sheet.cellOf(request.first)) : std::nullopt;
    const std::scoped_lock lock(running_);
    const std::int64_t block = likely ? captured_.shape().grid.indexOf(*likely) : 0;
    if (replay_ && !gaveUp_ && !record_.hasObserved(block)) run({block}, {});
  }

  const OutputPicture picture = pictureOf(which);
  Writers writers;
  for (std::int64_t index = request.first; index < request.first + request.count; ++index) {
    const Writer writer = picture.writerOf(index);
    writers.marks.push_back(static_cast<std::byte>(writer.mark));
    writers.threads.push_back(writer.thread);
  }
  return writers;
}

}  // namespace warpglass::observe
