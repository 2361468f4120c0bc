#include "devices/fetch_dialog.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

#include "model/words.h"
#include "view/notice.h"

namespace warpglass::gui {

FetchDialog::FetchDialog(Download download, const std::vector<Text>& missingFromSystem, EngineLink& link,
                         QWidget* parent)
    : QDialog(parent),
      download_(std::move(download)),
      fetcher_(link),
      bar_(new QProgressBar),
      note_(makeLabel({}, Look::Muted)),
      complaint_(new Notice(Notice::Form::Box)) {
  setObjectName("fetch");
  setWindowTitle(tr("Fetch NVIDIA's compiler"));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(20, 18, 20, 16);
  layout->setSpacing(12);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->addWidget(makeLabel(windowTitle(), Look::Heading));
  const auto addParagraph = [&](const Text& text, Look look) {
    QLabel* paragraph = makeLabel(toQt(text), look);
    paragraph->setWordWrap(true);
    paragraph->setTextInteractionFlags(Qt::TextSelectableByMouse);
    paragraph->setMinimumWidth(76 * fontMetrics().averageCharWidth());
    layout->addWidget(paragraph);
  };
  addParagraph(download_.offer(), Look::Plain);
  for (const Text& missing : missingFromSystem) addParagraph(missing, Look::Muted);

  bar_->setAccessibleName(tr("Download"));
  bar_->setTextVisible(false);
  auto* buttons = new QDialogButtonBox;
  agree_ = buttons->addButton(tr("Agree and fetch"), QDialogButtonBox::AcceptRole);
  decline_ = buttons->addButton(QString(), QDialogButtonBox::RejectRole);
  setLook(agree_, Look::Primary);
  for (QWidget* part : std::initializer_list<QWidget*>{bar_, note_, complaint_, buttons}) layout->addWidget(part);
  connect(buttons, &QDialogButtonBox::accepted, this, &FetchDialog::begin);
  connect(buttons, &QDialogButtonBox::rejected, this, &FetchDialog::reject);
  showFetching(false);
}

void FetchDialog::reject() {
  fetcher_.cancel();
  QDialog::reject();
}

void FetchDialog::showFetching(bool fetching) {
  bar_->setValue(0);
  bar_->setVisible(fetching);
  note_->setText(tr("Connecting…"));
  note_->setVisible(fetching);
  agree_->setEnabled(!fetching);
  decline_->setText(fetching ? tr("Cancel") : tr("Not now"));
}

void FetchDialog::begin() {
  complaint_->hide();
  showFetching(true);
  fetcher_.work(
      [download = download_](Engine&, const Context& context) {
        fetch(download, context);
        return true;
      },
      [this](bool) { accept(); },
      [this](const Refusal& why) {
        showFetching(false);
        complaint_->post(Look::Bad, toQt(why.message()));
      },
      [this](const Progress& progress) {
        bar_->setValue(static_cast<int>(100 * progress.fraction));
        note_->setText(toQt(progress.note));
      });
}

}  // namespace warpglass::gui
