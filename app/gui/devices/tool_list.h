// A list in the tool bar.
#pragma once

#include <QComboBox>

namespace warpglass::gui {

/// A stray key or turn of the wheel chooses nothing: the arrows open it, and only Enter or a click chooses.
class ToolList : public QComboBox {
 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
};

}  // namespace warpglass::gui
