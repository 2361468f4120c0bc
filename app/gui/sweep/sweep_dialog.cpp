#include "sweep/sweep_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "model/words.h"
#include "view/style_sheet.h"
#include "view/theme.h"

namespace warpglass::gui {

SweepDialog::SweepDialog(Experiment base, std::vector<SweepAxis> suggestions, std::function<void(Sweep)> start,
                         QWidget* parent)
    : QDialog(parent), base_(std::move(base)), suggestions_(std::move(suggestions)), outlook_(makeLabel()) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Sweep"));
  setMinimumWidth(static_cast<int>(theme().px(580)));
  auto* grid = new QGridLayout(this);
  grid->setColumnStretch(3, 1);
  const std::array titles{tr("Vary"), tr("and")};
  for (int index = 0; index < std::ssize(rows_); ++index) {
    const Row row = rows_.at(index) = {new QComboBox, new QLineEdit};
    row.keys->setObjectName(QString("keys%1").arg(index + 1));
    row.keys->setAccessibleName(tr("Setting %1").arg(index + 1));
    row.keys->setEditable(true);
    row.keys->setInsertPolicy(QComboBox::NoInsert);
    row.keys->setMinimumContentsLength(10);
    if (index > 0) row.keys->addItem({});
    row.keys->lineEdit()->setPlaceholderText(tr("nothing"));
    for (const SweepAxis& axis : suggestions_) row.keys->addItem(toQt(axis.name()));
    row.values->setObjectName(QString("values%1").arg(index + 1));
    row.values->setAccessibleName(tr("Values of setting %1").arg(index + 1));
    grid->addWidget(makeLabel(titles.at(index)), index, 0);
    grid->addWidget(row.keys, index, 1);
    grid->addWidget(makeLabel(tr("over")), index, 2);
    grid->addWidget(row.values, index, 3);
  }
  QLabel* help = makeLabel(tr("Separate the values by commas. Join settings with + to move them together. A macro or "
                              "scalar of your own kernel can be named too."),
                           Look::Muted);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  start_ = buttons->addButton(tr("Start"), QDialogButtonBox::AcceptRole);
  setLook(start_, Look::Primary);
  for (QWidget* wide : std::initializer_list<QWidget*>{help, outlook_, buttons})
    grid->addWidget(wide, grid->rowCount(), 0, 1, 4);
  help->setWordWrap(true);
  outlook_->setWordWrap(true);

  for (const Row& row : rows_) {
    connect(row.keys, &QComboBox::currentTextChanged, this, [this, &row] { suggestValues(row); });
    connect(row.values, &QLineEdit::textChanged, this, &SweepDialog::plan);
  }
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, this, [this, start = std::move(start)] {
    start(*planned_);
    accept();
  });
  suggestValues(rows_.front());
}

void SweepDialog::suggestValues(const Row& row) {
  const auto suggested = std::ranges::find(suggestions_, row.keys->currentText().toStdString(), &SweepAxis::name);
  if (suggested != suggestions_.end()) {
    QStringList values;
    for (const std::string& value : suggested->values) values << toQt(value);
    row.values->setText(values.join(", "));
    row.values->setCursorPosition(0);
  }
  plan();
}

void SweepDialog::plan() {
  try {
    std::vector<SweepAxis> axes;
    for (const Row& row : rows_) {
      const QString keys = row.keys->currentText().trimmed();
      row.values->setEnabled(!keys.isEmpty());
      if (!keys.isEmpty()) axes.push_back(parseSweepAxis((keys + "=" + row.values->text()).toStdString()));
    }
    planned_ = planSweep(base_, std::move(axes));
    outlook_->setText(tr("Points: %1").arg(planned_->size()));
  } catch (const Refusal& why) {
    planned_.reset();
    outlook_->setText(toQt(why.message()));
  }
  setLook(outlook_, planned_ ? Look::Info : Look::Warning);
  start_->setEnabled(planned_.has_value());
}

}  // namespace warpglass::gui
