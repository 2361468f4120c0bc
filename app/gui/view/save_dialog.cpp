#include "view/save_dialog.h"

#include <QFileDialog>
#include <QMessageBox>

#include "model/words.h"
#include "warpglass/outputs.h"

namespace warpglass::gui {
namespace {

/// A view goes to whichever of its four formats the name asks for. All else has one format under any name.
FileType typeToWrite(const QString& suggestion, const QString& chosen) {
  const FileType usual = typeByName(suggestion.toStdString()).value_or(FileType::Notebook);
  const FileType named = typeByName(chosen.toStdString()).value_or(usual);
  return isExportType(usual) && isExportType(named) ? named : usual;
}

void showRefusal(QWidget* parent, const QString& title, const Refusal& why) {
  auto* box = new QMessageBox(QMessageBox::Warning, title, toQt(why.message()), QMessageBox::Ok, parent);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::PlainText);
  box->open();
}

}  // namespace

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                    const std::vector<std::filesystem::path>& inputs, const std::function<void(const QString&)>& save) {
  const QString suffix = QFileInfo(suggestion).suffix();
  auto* dialog = new QFileDialog(parent, title, {}, "*." + suffix);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(suffix);
  dialog->selectFile(suggestion);
  const auto checkAndSave = [=](const QString& path) {
    try {
      checkOutputFiles({{path.toStdString(), typeToWrite(suggestion, path)}}, inputs);
      save(path);
    } catch (const Refusal& why) {
      showRefusal(parent, title, why);
    }
  };
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, checkAndSave);
  dialog->open();
}

}  // namespace warpglass::gui
