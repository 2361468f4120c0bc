// Says what this computer lacks, and offers to fetch what can be fetched.
#pragma once

#include <QObject>

#include "model/asker.h"
#include "warpglass/fetch.h"

class QAction;

namespace warpglass::gui {

class MainWindow;
class Notice;

/// Without a compiler nothing runs, so that is offered at each start. Any lesser lack is mentioned once.
class CompilerOffer : public QObject {
 public:
  explicit CompilerOffer(MainWindow& window);

  void look();

 private:
  void mention();
  void openDialog();
  void useCompiler();

  MainWindow& window_;
  Notice& notice_;
  QAction* entry_;
  Asker looker_;
  Shortfall shortfall_;
};

}  // namespace warpglass::gui
