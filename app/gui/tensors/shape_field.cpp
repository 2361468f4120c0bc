#include "tensors/shape_field.h"

#include <QRegularExpression>
#include <QToolTip>

#include "model/words.h"
#include "view/style_sheet.h"
#include "warpglass/buffers.h"

namespace warpglass::gui {

ShapeField::ShapeField(Workspace& workspace) : workspace_(workspace), checker_(workspace.link()) {
  setObjectName("shape");
  setMaximumWidth(120);
  setToolTip(tr("Rows and columns, as in 40 x 70, and then Enter. Leave it empty for the usual shape."));
  connect(this, &QLineEdit::returnPressed, this, &ShapeField::commit);
  hide();
}

void ShapeField::display(const std::optional<Subject>& launch, const TensorInfo* buffer) {
  setVisible(launch && buffer);
  if (!launch || !buffer || (launch_ == *launch && buffer_ == *buffer)) return;
  checker_.cancel();
  launch_ = *launch;
  buffer_ = *buffer;
  setText(toQt(formatShape(buffer_.shape())).remove(','));
  setLook(this, Look::Plain);
}

void ShapeField::commit() {
  Subject shaped = launch_;
  shaped.shapes.erase(buffer_.name);
  for (const QString& extent : text().split(QRegularExpression("[x×*,\\s]+"), Qt::SkipEmptyParts)) {
    if (extent.toLongLong() < 1)
      return complain(tr("A shape is whole numbers from 1, as in 40 x 70, not “%1”.").arg(extent));
    shaped.shapes[buffer_.name].push_back(extent.toLongLong());
  }
  checker_.ask(
      ReadBuffers{shaped},
      [this, shapes = shaped.shapes](const std::vector<TensorInfo>&) {
        setLook(this, Look::Plain);
        workspace_.setBufferShapes(shapes);
      },
      [this](const Refusal& why) { complain(toQt(why.message())); });
}

void ShapeField::complain(const QString& why) {
  setLook(this, Look::Bad);
  setAccessibleDescription(why);
  QToolTip::showText(mapToGlobal(rect().bottomLeft()), plainToolTip(why), this);
}

}  // namespace warpglass::gui
