#include "devices/card_list.h"

#include <algorithm>
#include <utility>

#include "model/words.h"
#include "model/workspace.h"

namespace warpglass::gui {

CardList::CardList(Workspace& workspace) : workspace_(workspace) {
  setObjectName("card");
  setAccessibleName(tr("Card"));
  setToolTip(tr("The card that times are estimated for. The simulator has its limits and its architecture."));
  setSizeAdjustPolicy(QComboBox::AdjustToContents);
  connect(this, &QComboBox::activated, this, [this] {
    workspace_.edit([this](Experiment& edited) { edited.device.card = currentData().toString().toStdString(); });
  });
  connect(&workspace, &Workspace::previewChanged, this, &CardList::refresh);
  refresh();
}

void CardList::refresh() {
  if (const Preview* preview = workspace_.preview()) {
    if (std::exchange(onGpu_, preview->device.isGpu()) != preview->device.isGpu()) clear();
  }
  if (count() == 0) {
    // The first entry is the one that an experiment has when it names none.
    if (onGpu_) addItem(tr("This GPU"), QString());
    for (const Card& card : knownCards()) {
      addItem(card.calibrated ? toQt(card.name) : tr("%1 (not calibrated)").arg(toQt(card.name)),
              count() == 0 ? QString() : toQt(card.id));
    }
  }
  setCurrentIndex(std::max(findData(toQt(workspace_.experiment().device.card).toLower()), 0));
}

}  // namespace warpglass::gui
