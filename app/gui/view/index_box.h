// A spin box for a small index, in a row of controls that has little room.
#pragma once

#include <QSpinBox>

#include "view/theme.h"

namespace warpglass::gui {

/// No wider than its largest number needs. Newer versions of Qt count the buttons' width twice.
class IndexBox : public QSpinBox {
 public:
  QSize sizeHint() const override { return fitted(QSpinBox::sizeHint()); }
  QSize minimumSizeHint() const override { return fitted(QSpinBox::minimumSizeHint()); }

 private:
  QSize fitted(const QSize& hint) const {
    const int text = fontMetrics().horizontalAdvance(prefix() + textFromValue(maximum()) + suffix());
    return hint.boundedTo({text + static_cast<int>(theme().px(28)), hint.height()});
  }
};

}  // namespace warpglass::gui
