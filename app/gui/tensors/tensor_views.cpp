#include "tensors/tensor_views.h"

#include <QComboBox>
#include <algorithm>

namespace warpglass::gui {

void offerTensors(QComboBox& picker, const std::vector<TensorInfo>& tensors, const std::string& byDefault) {
  const std::string before = picker.currentData().toString().toStdString();
  picker.setSizeAdjustPolicy(QComboBox::AdjustToContents);
  picker.clear();
  for (const TensorInfo& tensor : tensors) picker.addItem(toQt(tensor.name), toQt(tensor.name));
  pickTensor(picker, byDefault);
  pickTensor(picker, before);
}

const TensorInfo* pickedTensor(const QComboBox& picker, const std::vector<TensorInfo>& tensors) {
  const auto found = std::ranges::find(tensors, picker.currentData().toString().toStdString(), &TensorInfo::name);
  return found == tensors.end() ? nullptr : &*found;
}

void pickTensor(QComboBox& picker, const std::string& name) {
  if (const int entry = picker.findData(toQt(name)); entry >= 0) picker.setCurrentIndex(entry);
}

std::optional<std::int64_t> selectedIndex(const Selection& selection, const TensorInfo& tensor) {
  const auto& element = selection.element;
  if (!element || element->tensor != tensor.name || element->index < 0 || element->index >= tensor.elements()) {
    return std::nullopt;
  }
  return element->index;
}

}  // namespace warpglass::gui
