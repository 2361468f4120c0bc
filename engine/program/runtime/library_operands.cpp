#include "program/runtime/library_operands.h"

#include <algorithm>
#include <cstring>

namespace warpglass::runtime {
namespace {

struct OperandIsBad {};

class LibraryDevice final : public library::Device {
 public:
  using Operand = library::Operand;

  explicit LibraryDevice(Turn& turn) : turn_(turn), origin_(*turn.origin) {}

  std::byte* reach(const Operand& operand) override {
    const std::shared_ptr<Buffer> buffer = bufferOf(operand);
    const std::int64_t offset = buffer->offsetOf(operand.address);
    const bool inPart = operand.use == Operand::Use::ReadPart || operand.use == Operand::Use::UpdatePart;
    const bool reads = operand.use != Operand::Use::Write;
    const bool writes = operand.use != Operand::Use::Read && operand.use != Operand::Use::ReadPart;

    work_.bytes += static_cast<double>(operand.rowBytes) * static_cast<double>(operand.rows) * (reads + writes);
    Touched& touched = touchedOf(buffer);
    turn_.useSomewhere(*buffer, reads, writes);
    touched.changed |= writes;
    for (std::int64_t row = 0; row < operand.rows; ++row) {
      if (row % (1 << 16) == 0) context().throwIfStopped();
      const std::int64_t begin = offset + row * operand.pitchBytes;
      const Stretch stretch{begin, begin + operand.rowBytes};
      // Which bytes a part holds is not known here, and a race must not be made up.
      if (reads && !inPart) requireSet(operand, touched, stretch);
      std::vector<Stretch>& stretches = writes ? touched.written : touched.read;
      if (!inPart && stretches.size() < kMaxStretches) stretches.push_back(stretch);
      if (writes) turn_.session.memory.markWritten(*buffer, stretch);
    }
    return buffer->bytes.data() + offset;
  }

  const Context& context() const override { return turn_.session.context; }

  void noteMultiplyAdds(double count, DataType type) override {
    work_.flops += 2 * count;
    type_ = type;
  }

  void finish() {
    Timeline& timeline = turn_.session.timeline;
    turn_.takeTime(estimate::idealJob(work_, type_, timeline.card()));
    timeline.noteComputing();
    std::vector<Text> names;
    for (auto& [address, touched] : touched_) {
      timeline.passThroughL2(*touched.buffer, std::min(work_.bytes, static_cast<double>(touched.buffer->size)));
      if (touched.changed) turn_.giveBack(*touched.buffer, {0, touched.buffer->size});
      turn_.use(touched.buffer, {.read = setOf(touched.read), .written = setOf(touched.written)});
      if (touched.changed && names.size() < 3) names.push_back(verbatim(touched.buffer->name));
    }
    if (!names.empty()) turn_.entry.detail = "→ " + joined(names).english();
  }

 private:
  struct Touched {
    std::shared_ptr<Buffer> buffer;
    std::vector<Stretch> read, written;
    bool changed = false, foundUnset = false;
  };

  static ByteSet setOf(std::vector<Stretch>& stretches) {
    std::ranges::sort(stretches, {}, &Stretch::begin);
    ByteSet set;
    for (const Stretch& stretch : stretches) set.append(stretch);
    return set;
  }

  Touched& touchedOf(const std::shared_ptr<Buffer>& buffer) {
    const auto [place, isNew] = touched_.try_emplace(buffer->address, Touched{buffer});
    if (isNew) turn_.fetch(*buffer, {0, buffer->size});
    return place->second;
  }

  Text placeOf(const SourceLine& line) const { return describe(line, origin_.source.file); }

  void report(FindingKind kind, const Buffer* buffer, Text message, Text remedy, const SourceLine& other = {}) {
    Finding finding = findingAt(origin_.source, kind, Severity::Error, std::move(message), std::move(remedy), other);
    if (buffer) finding.buffer = buffer->name;
    turn_.session.findings.add(std::move(finding));
  }

  std::shared_ptr<Buffer> bufferOf(const Operand& operand) {
    std::shared_ptr<Buffer> buffer = turn_.session.memory.find(operand.address);
    const std::string& function = origin_.name;
    const std::int64_t bytes = operand.spanBytes();
    if (!buffer) {
      report(FindingKind::OutOfBounds, nullptr,
             operand.address == 0 ? say("%1 is given a null pointer for %2.", function, operand.name)
                                  : say("%1 is given %2 for %3, which is not the device's memory.", function,
                                        hexadecimal(operand.address), operand.name),
             say("Pass memory from cudaMalloc, and copy the data there with cudaMemcpy. Or allocate it with "
                 "cudaMallocManaged, which both sides can use."));
      turn_.fault(cudaErrorIllegalAddress);
    } else if (buffer->freedAt) {
      report(FindingKind::UseAfterFree, buffer.get(), say("%1 uses %2 after it was freed.", function, buffer->name),
             say("Free the memory only after its last use."), *buffer->freedAt);
    } else if (!buffer->holds(operand.address, bytes)) {
      const std::int64_t offset = buffer->offsetOf(operand.address);
      report(
          FindingKind::OutOfBounds, buffer.get(),
          say("%1 takes %2 as %3, and so reaches from byte %4 to byte %5 of %6, which has %7.", function, operand.name,
              operand.shape, grouped(offset), grouped(offset + bytes), buffer->name, grouped(buffer->size)),
          say("Make the call's sizes and steps agree with the allocation, at %1, whose size is in bytes.",
              placeOf(buffer->madeAt)),
          buffer->madeAt);
    } else if (operand.address % operand.elementBytes != 0) {
      report(FindingKind::Misaligned, buffer.get(),
             say("%1 is given an address for %2 that is no multiple of its elements' %3 bytes.", function, operand.name,
                 operand.elementBytes),
             say("Add offsets to a pointer of the elements' own type."));
      turn_.fault(cudaErrorMisalignedAddress);
    } else {
      return buffer;
    }
    throw OperandIsBad();
  }

  void requireSet(const Operand& operand, Touched& touched, Stretch stretch) {
    const Buffer& buffer = *touched.buffer;
    if (buffer.written.empty() || touched.foundUnset) return;
    const auto* unset = static_cast<const std::byte*>(std::memchr(&buffer.written[stretch.begin], 0, stretch.bytes()));
    if (!unset) return;
    touched.foundUnset = true;
    report(FindingKind::Uninitialized, &buffer,
           say("%1 reads %2 as its %3, but nothing has set its byte %4.", origin_.name, buffer.name, operand.name,
               grouped(unset - buffer.written.data())),
           operand.use == Operand::Use::Update
               ? say("The call adds to what is there. Set it first with cudaMemset or cudaMemcpy, or where there is a "
                     "beta, make that 0.")
               : say("Set all that the call reads first, with cudaMemcpy or a kernel. Sizes are in bytes."),
           buffer.madeAt);
  }

  Turn& turn_;
  const Origin& origin_;
  std::map<Address, Touched> touched_;
  warpglass::Work work_;
  DataType type_ = DataType::F32;
};

}  // namespace

void runOnOperands(Turn& turn, const library::Work& work) {
  turn.session.note(
      say("Library calls were computed on the CPU, so they have no launches of their own. Their times are the least "
          "that the card's rates allow."));
  LibraryDevice device(turn);
  try {
    work(device);
  } catch (const OperandIsBad&) {  // NOLINT(bugprone-empty-catch): it has its finding, and the program carries on.
  }
  device.finish();
}

}  // namespace warpglass::runtime
