#include "results/remarks_dialog.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "model/words.h"
#include "view/style_sheet.h"
#include "view/theme.h"

namespace warpglass::gui {

void askForRemarks(QWidget& parent, Workspace& workspace, const RunRecord& run) {
  auto* dialog = new QDialog(&parent);
  dialog->setObjectName("remarksDialog");
  dialog->setWindowTitle(tr("Name and notes of run %1").arg(run.number));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setMinimumWidth(static_cast<int>(theme().px(440)));

  auto* name = new QLineEdit(toQt(run.remarks.name));
  name->setAccessibleName(tr("Name"));
  name->setPlaceholderText(kernelName(run.result->experiment));
  name->selectAll();
  auto* notes = new QPlainTextEdit(toQt(run.remarks.notes));
  notes->setObjectName("input");
  notes->setAccessibleName(tr("Notes"));
  notes->setTabChangesFocus(true);
  auto* buttons = new QDialogButtonBox;
  QPushButton* keep = buttons->addButton(tr("Keep"), QDialogButtonBox::AcceptRole);
  buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
  keep->setDefault(true);
  keep->setShortcut(Qt::CTRL | Qt::Key_Return);
  setLook(keep, Look::Primary);
  auto* form = new QFormLayout(dialog);
  form->addRow(name->accessibleName(), name);
  form->addRow(notes->accessibleName(), notes);
  form->addRow(buttons);

  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, &workspace, [&workspace, key = run.key, name, notes] {
    workspace.annotate(key, name->text().simplified().toStdString(), notes->toPlainText().trimmed().toStdString());
  });
  dialog->open();
}

}  // namespace warpglass::gui
