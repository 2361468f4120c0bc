#include "view/form_section.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QStandardItemModel>
#include <QWheelEvent>

#include "view/notice.h"
#include "view/theme.h"
#include "warpglass/catalog.h"

namespace warpglass::gui {
namespace {

constexpr double kLabelWidth = 72;

}  // namespace

FormSection::FormSection(Workspace& workspace, const QString& heading)
    : workspace_(workspace), rows_(new QVBoxLayout(this)) {
  rows_->setContentsMargins({});
  rows_->setSpacing(4);
  if (!heading.isEmpty()) rows_->addWidget(makeLabel(heading, Look::Section));
}

QWidget* FormSection::addRow(const QString& label, const std::vector<QWidget*>& fields, const QString& help) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins({});
  layout->setSpacing(3);
  QLabel* name = makeLabel(label, Look::Muted);
  name->setWordWrap(true);
  name->setToolTip(plainToolTip(help));
  const auto fit = [name] { name->setFixedWidth(static_cast<int>(theme().px(kLabelWidth))); };
  connect(&themeSignals(), &ThemeSignals::changed, name, fit);
  fit();
  layout->addWidget(name);
  for (QWidget* field : fields) {
    layout->addWidget(field, 3);
    if (field->toolTip().isEmpty()) field->setToolTip(name->toolTip());
    if (fields.size() == 1) field->setAccessibleName(label);
    if (auto* line = qobject_cast<QLineEdit*>(field)) {
      // A long number takes room from its short neighbours.
      connect(line, &QLineEdit::textChanged, row, [layout, line](const QString& text) {
        layout->setStretchFactor(line, std::clamp(static_cast<int>(text.size()) + 1, 3, 12));
      });
    }
  }
  addWide(row);
  return row;
}

void FormSection::addWide(QWidget* widget) { rows_->addWidget(widget); }

void FormSection::removeRow(QWidget* row) {
  rows_->removeWidget(row);
  row->hide();
  row->deleteLater();  // One of its fields may be the cause.
}

QWidget* FormSection::addFold(const QString& more, const QString& less) {
  auto* link = new QPushButton(unfolded_ ? less : more);
  setLook(link, Look::Link);
  connect(link, &QPushButton::clicked, this, [=, this] {
    unfolded_ = !unfolded_;
    link->setText(unfolded_ ? less : more);
    refresh();
  });
  addWide(link);
  return link;
}

bool FormSection::placeNotice(Notice& notice, const QString& field) {
  if (QWidget* before = notice.parentWidget()) before->layout()->removeWidget(&notice);
  for (int i = 0; i < rows_->count() && !field.isEmpty(); ++i) {
    const QWidget* row = rows_->itemAt(i)->widget();
    if (isHidden() || row->isHidden() || !row->findChild<QWidget*>(field)) continue;
    rows_->insertWidget(i + 1, &notice);
    return true;
  }
  rows_->addWidget(&notice);
  return false;
}

const OperationInfo* FormSection::operation() const {
  const auto found = std::ranges::find(catalog(), experiment().operation, &OperationInfo::name);
  return found == catalog().end() ? nullptr : &*found;
}

std::string FormSection::implementation() const {
  if (!experiment().implementation.empty() || !operation()) return experiment().implementation;
  const Preview* preview = workspace_.preview();
  return preview && preview->experiment.operation == experiment().operation ? preview->experiment.implementation
                                                                            : operation()->implementations.front().name;
}

QLabel* makeHint() {
  QLabel* hint = makeLabel({}, Look::Muted);
  hint->setObjectName("hint");
  hint->setWordWrap(true);
  return hint;
}

ChoiceField::ChoiceField(const QString& name, const std::function<void(const std::string&)>& commit) {
  setObjectName(name);
  setFocusPolicy(Qt::StrongFocus);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setMaxVisibleItems(24);
  connect(this, &QComboBox::activated, this,
          [this, commit](int index) { commit(itemData(index).toString().toStdString()); });
}

void ChoiceField::display(std::vector<Choice> choices, const QString& value) {
  if (std::ranges::find(choices, value, &Choice::value) == choices.end()) choices.push_back({value, value});
  if (choices != choices_) {
    choices_ = std::move(choices);
    clear();
    for (const Choice& choice : choices_) {
      addItem(choice.label, choice.value);
      QStandardItem* item = static_cast<QStandardItemModel*>(model())->item(count() - 1);
      item->setToolTip(plainToolTip(choice.help));
      item->setEnabled(choice.available);
    }
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
  }
  setCurrentIndex(findData(value));
}

void ChoiceField::wheelEvent(QWheelEvent* event) { event->ignore(); }

}  // namespace warpglass::gui
