#include "model/finding_words.h"

#include "model/words.h"

namespace warpglass::gui {
namespace {

QString nameOfKind(const Finding& finding) {
  switch (finding.kind) {
    case FindingKind::InvalidLaunch: return tr("Invalid launch");
    case FindingKind::Compile:
      return finding.severity == Severity::Error ? tr("Compile error") : tr("Compiler warning");
    case FindingKind::OutOfBounds: return tr("Out of bounds");
    case FindingKind::Misaligned: return tr("Misaligned access");
    case FindingKind::Race: return tr("Race");
    case FindingKind::Barrier: return tr("Divided barrier");
    case FindingKind::Uninitialized: return tr("Uninitialised value");
    case FindingKind::Timeout: return tr("Does not end");
    case FindingKind::DeviceFault: return tr("Device fault");
    case FindingKind::Unsupported: return tr("Not simulated");
    case FindingKind::SameValueStores: return tr("Stores of the same value");
    case FindingKind::Uncoalesced: return tr("Uncoalesced access");
    case FindingKind::BankConflict: return tr("Bank conflict");
    case FindingKind::Divergence: return tr("Divergence");
    case FindingKind::PartialWarp: return tr("Partial warp");
    case FindingKind::LowOccupancy: return tr("Low occupancy");
    case FindingKind::FailedCall: return tr("Failed call");
    case FindingKind::UseAfterFree: return tr("Use after free");
    case FindingKind::HostAccess: return tr("Device memory used on the host");
    case FindingKind::Crash: return tr("Crash");
    case FindingKind::AliasedShared: return tr("Overlapping shared arrays");
    case FindingKind::Leak: return tr("Never freed");
    case FindingKind::UnusedResult: return tr("Unused result");
    case FindingKind::MemsetValue: return tr("Memset of a value");
    case FindingKind::Contention: return tr("Contention");
  }
  return {};
}

}  // namespace

QString titleOf(const Finding& finding) {
  return (finding.severity == Severity::Error ? "✗ " : "● ") + nameOfKind(finding);
}

}  // namespace warpglass::gui
