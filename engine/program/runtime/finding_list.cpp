#include "program/runtime/finding_list.h"

#include <algorithm>

#include "core/strings.h"

namespace warpglass::runtime {

Finding findingAt(const SourceLine& place, FindingKind kind, Severity severity, Text message, Text remedy,
                  const SourceLine& otherPlace) {
  return {.kind = kind,
          .severity = severity,
          .message = std::move(message),
          .remedy = std::move(remedy),
          .line = place.line,
          .otherLine = otherPlace.line,
          .launch = kNoLaunch,
          .file = place.file,
          .otherFile = otherPlace.file};
}

FindingList::Key FindingList::keyOf(const Finding& finding) {
  // The buffers that one line allocates are d_x, d_x#2 and so on. With no line, only the words tell findings apart.
  std::string subject = finding.line == 0 ? finding.message.english() : std::string(before(finding.buffer, "#"));
  return {finding.kind,      finding.severity,  finding.file,      finding.line,
          finding.otherFile, finding.otherLine, std::move(subject)};
}

bool FindingList::hasRoomFor(const Finding& finding) const {
  return (finding.severity == Severity::Error ? errors_ : findings_.size() - errors_) < kMaxFindingsOfSeverity;
}

bool FindingList::isNews(const Finding& finding) const {
  return hasRoomFor(finding) && !places_.contains(keyOf(finding));
}

void FindingList::add(Finding finding) {
  Key key = keyOf(finding);
  if (const auto known = places_.find(key); known != places_.end()) {
    findings_[known->second].count += finding.count;
  } else if (hasRoomFor(finding)) {
    places_.emplace(std::move(key), findings_.size());
    errors_ += finding.severity == Severity::Error;
    findings_.push_back(std::move(finding));
  } else {
    overflowed_ = true;
  }
}

void FindingList::addOrReword(Finding finding) {
  const bool showsInAnyRun = finding.kind == FindingKind::OutOfBounds || finding.kind == FindingKind::Misaligned ||
                             finding.kind == FindingKind::UseAfterFree || finding.kind == FindingKind::DeviceFault;
  bool isKnown = false;
  for (Finding& known : findings_) {
    if (!showsInAnyRun || known.kind != finding.kind || known.file != finding.file || known.line != finding.line)
      continue;
    isKnown = true;
    if (known.launch != finding.launch || finding.buffer.empty() || known.threads != finding.threads ||
        (known.byteOffset && known.byteOffset != finding.byteOffset) ||
        !reworded_.insert(&known - findings_.data()).second) {
      continue;
    }
    finding.count = known.count;
    known = std::move(finding);
    return;
  }
  if (!isKnown) add(std::move(finding));
}

std::vector<Finding> FindingList::finish() {
  std::ranges::stable_sort(findings_, {}, &Finding::severity);
  return std::move(findings_);
}

}  // namespace warpglass::runtime
