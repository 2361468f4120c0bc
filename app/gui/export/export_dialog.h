// Setting up a figure, with a preview.
#pragma once

#include <QDialog>
#include <QTimer>

#include "export/figure.h"
#include "model/asker.h"

class QFormLayout;
class QLabel;

namespace warpglass::gui {

class Notice;

/// It deletes itself when it is closed. The view keeps the settings of each figure that is saved or copied.
class ExportDialog : public QDialog {
 public:
  ExportDialog(View& view, EngineLink& link, QWidget* parent);

 private:
  void addSizeRows(QFormLayout& rows);
  void addAxisRow(QFormLayout& rows, const QString& label, FigureSettings::Axis& axis);
  void addNameRows(QFormLayout& rows, const QString& heading, const QStringList& names);
  QLayout* makeButtons();
  void settingsChanged();
  void showPreview();
  void save(const QString& path);
  /// Shows the refusal, if it throws one.
  void attempt(const std::function<void()>& action);

  View& view_;
  EngineLink& link_;
  FigureSettings settings_;
  QLabel *preview_, *size_;
  Notice* notice_;
  QTimer previewDue_;
  Asker writer_;
};

}  // namespace warpglass::gui
