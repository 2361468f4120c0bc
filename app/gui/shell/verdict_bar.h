// The shown run's verdict, in one sentence.
#pragma once

#include <QFrame>

class QLabel;

namespace warpglass::gui {

class Workspace;

/// It loses its colour as soon as the form describes something else, so an old verdict never passes for a new one.
class VerdictBar : public QFrame {
 public:
  explicit VerdictBar(Workspace& workspace);

 protected:
  void resizeEvent(QResizeEvent*) override { refresh(); }

 private:
  void refresh();

  Workspace& workspace_;
  QLabel *verdict_, *notes_, *aside_, *estimate_;
};

}  // namespace warpglass::gui
