#include "view/cut_labels.h"

#include <utility>

namespace warpglass::gui {
namespace {

CutLabels* newestCutLabels = nullptr;

}  // namespace

CutLabels::CutLabels() : before_(std::exchange(newestCutLabels, this)) {}
CutLabels::~CutLabels() { newestCutLabels = before_; }

void CutLabels::note(const QString& words) {
  if (newestCutLabels) newestCutLabels->words_ << words;
}

}  // namespace warpglass::gui
