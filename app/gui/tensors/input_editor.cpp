#include "tensors/input_editor.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolTip>
#include <algorithm>
#include <numeric>

#include "tensors/tensor_views.h"

namespace warpglass::gui {
namespace {

bool isInput(const TensorInfo& tensor) { return tensor.role == Role::Input || tensor.role == Role::InOut; }

/// The tensor's indices in the order in which a list fills them.
std::vector<std::int64_t> storageOrder(const TensorInfo& tensor) {
  std::vector<std::int64_t> indices(tensor.elements());
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::sort(indices, {}, [&](std::int64_t index) { return tensor.byteOffsetOf(index); });
  return indices;
}

}  // namespace

InputEditor::InputEditor(Workspace& workspace, Asker::OnRefusal onRefusal)
    : workspace_(workspace),
      reader_(workspace.link()),
      onRefusal_(std::move(onRefusal)),
      field_(new QLineEdit),
      load_(new QPushButton(tr("Load"))),
      inputs_(new QMenu(this)) {
  field_->setAccessibleName(tr("New value"));
  field_->setMaximumWidth(120);
  field_->setToolTip(tr("Type a number and press Enter to run with it."));
  load_->setToolTip(tr("Reads an input from a .npy or CSV file."));
  load_->setMenu(inputs_);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(load_);
  row->addWidget(field_);
  connect(field_, &QLineEdit::returnPressed, this, &InputEditor::takeTypedValue);
}

void InputEditor::refresh(bool inSight) {
  const Preview* preview = workspace_.preview();
  inputs_->clear();
  if (preview && !preview->experiment.operation.empty()) {
    for (const TensorInfo& tensor : preview->tensors) {
      if (!isInput(tensor)) continue;
      inputs_->addAction(tr("%1 (%2) from a file…").arg(toQt(tensor.name), toQt(formatShape(tensor.shape()))), this,
                         [this, name = tensor.name] { chooseFile(name); });
    }
  }
  load_->setVisible(!inputs_->isEmpty());

  const TensorInfo* input = inSight ? selectedInput() : nullptr;
  field_->setVisible(input != nullptr);
  if (input) field_->setPlaceholderText(toQt(input->formatElement(workspace_.selection().element->index)) + " =");
}

/// The selected element's tensor, if it is a small input of the experiment that the form still holds.
const TensorInfo* InputEditor::selectedInput() const {
  const auto& element = workspace_.selection().element;
  const Preview* preview = workspace_.preview();
  const TensorInfo* input = element && workspace_.result() ? workspace_.result()->tensor(element->tensor) : nullptr;
  if (!input || !isInput(*input) || input->elements() > kMostTyped) return nullptr;
  const bool inForm =
      preview && !preview->experiment.operation.empty() && std::ranges::count(preview->tensors, *input) > 0;
  return inForm && selectedIndex(workspace_.selection(), *input) ? input : nullptr;
}

bool InputEditor::beginTyping(int key) {
  const bool startsNumber = (key >= Qt::Key_0 && key <= Qt::Key_9) || key == Qt::Key_Minus || key == Qt::Key_Period;
  if (field_->isHidden() || !(startsNumber || key == Qt::Key_Return || key == Qt::Key_F2)) return false;
  field_->setText(startsNumber ? QString(QChar(key)) : QString());
  field_->setFocus();
  return true;
}

void InputEditor::takeTypedValue() {
  const TensorInfo* input = selectedInput();
  if (!input) return;
  bool isNumber = false;
  QLocale plain = QLocale::c();
  plain.setNumberOptions(QLocale::RejectGroupSeparator);
  const double value = plain.toDouble(field_->text(), &isNumber);
  if (!isNumber || (isInteger(input->type) && value != roundTo(input->type, value))) {
    const QString why = tr("“%1” is no value of the type %2.").arg(field_->text(), toQt(nameOf(input->type)));
    return QToolTip::showText(field_->mapToGlobal(field_->rect().bottomLeft()), plainToolTip(why), field_);
  }
  const std::int64_t index = workspace_.selection().element->index;
  if (std::exchange(typedInto_, input->name) != input->name) typed_.clear();
  typed_[index] = value;
  field_->clear();

  const auto read = [board = Board{*input, ReadValues::Which::Before}, run = workspace_.shown()->result](
                        Engine& engine, const Context& context) {
    Board filled = board;
    readBoard(filled, {run}, engine, context);
    return filled;
  };
  reader_.work(read, [this](const Board& board) { runWithTyped(board); }, onRefusal_);
  if (index + 1 < input->elements()) workspace_.select({.element = {{input->name, index + 1}}});
}

/// The other elements keep their values: those typed since the shown run, or else that run's.
void InputEditor::runWithTyped(const Board& before) {
  const std::vector<std::int64_t> order = storageOrder(before.tensor);
  const std::map<std::int64_t, double> typed = std::exchange(typed_, {});
  workspace_.edit([&](Experiment& experiment) {
    Fill& fill = experiment.inputs[before.tensor.name];
    if (fill.kind != Fill::Kind::List || fill.values.size() != order.size()) {
      fill = {.kind = Fill::Kind::List};
      for (const std::int64_t index : order) fill.values.push_back(before.values[index]);
    }
    for (const auto& [index, value] : typed) fill.values[std::ranges::find(order, index) - order.begin()] = value;
  });
  runIfAllowed();
}

void InputEditor::chooseFile(const std::string& input) {
  auto* dialog = new QFileDialog(this, tr("Load %1").arg(toQt(input)), {}, tr("Tensors (*.npy *.csv *.tsv *.txt)"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  connect(dialog, &QFileDialog::fileSelected, this, [this, input](const QString& path) {
    workspace_.edit(
        [&](Experiment& experiment) { experiment.inputs[input] = {Fill::Kind::File, {}, path.toStdString()}; });
    runIfAllowed();
  });
  dialog->open();
}

void InputEditor::runIfAllowed() {
  if (workspace_.mayRunExperiment()) workspace_.run();
}

}  // namespace warpglass::gui
