// Asks whether to fetch NVIDIA's compiler, and shows how far that has come.
#pragma once

#include <QDialog>

#include "model/asker.h"
#include "warpglass/fetch.h"

class QLabel;
class QProgressBar;

namespace warpglass::gui {

class Notice;

/// Accepted once the compiler is installed. Closing it sooner stops the download.
class FetchDialog : public QDialog {
 public:
  FetchDialog(Download download, const std::vector<Text>& missingFromSystem, EngineLink& link, QWidget* parent);

  void reject() override;

 private:
  void begin();
  void showFetching(bool fetching);

  const Download download_;
  Asker fetcher_;
  QProgressBar* bar_;
  QLabel* note_;
  Notice* complaint_;
  QPushButton *agree_, *decline_;
};

}  // namespace warpglass::gui
