#include "view/text_field.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <algorithm>
#include <limits>
#include <utility>

namespace warpglass::gui {

TextField::TextField(const QString& name, std::function<void(const QString&)> commit) : commit_(std::move(commit)) {
  setObjectName(name);
  setAccessibleName(name);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(this, &QLineEdit::textEdited, this, &TextField::commit);
  connect(this, &QLineEdit::editingFinished, this, [this] { setText(value_); });
}

void TextField::commit(const QString& typed) {
  const QScopedValueRollback<bool> committing(committing_, true);
  commit_(typed.trimmed());
}

void TextField::display(const QString& value) {
  if (std::exchange(value_, value) == value || committing_) return;
  setText(value);
  if (!hasFocus()) setCursorPosition(0);
}

void TextField::spin(int key) {
  constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max() / 4;
  const std::int64_t now = std::clamp<std::int64_t>(value_.toLongLong(), -kMost, kMost);
  const std::int64_t next = key == Qt::Key_Up       ? now + 1
                            : key == Qt::Key_Down   ? now - 1
                            : key == Qt::Key_PageUp ? now * 2
                                                    : now / 2;
  setText(QString::number(std::max(next, *least_)));
  commit(text());
}

void TextField::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const bool spins = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
  least_&& spins ? spin(key) : QLineEdit::keyPressEvent(event);
}

void TextField::wheelEvent(QWheelEvent* event) {
  // Without the focus, the wheel scrolls the form.
  if (!least_ || !hasFocus() || event->angleDelta().y() == 0) return event->ignore();
  spin(event->angleDelta().y() > 0 ? Qt::Key_Up : Qt::Key_Down);
}

}  // namespace warpglass::gui
