#include "devices/tool_list.h"

#include <QKeyEvent>

namespace warpglass::gui {

void ToolList::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_Space ? showPopup() : event->ignore();
}

void ToolList::wheelEvent(QWheelEvent* event) { event->ignore(); }

}  // namespace warpglass::gui
