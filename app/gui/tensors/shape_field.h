// Giving a shape to a program's buffer, which the program itself knows only as so many bytes.
#pragma once

#include <QLineEdit>
#include <optional>

#include "model/workspace.h"
#include "warpglass/mapping.h"

namespace warpglass::gui {

/// A shape takes effect in every view, once the engine has found that it fits.
class ShapeField : public QLineEdit {
 public:
  explicit ShapeField(Workspace& workspace);

  /// It hides itself unless there are both.
  void display(const std::optional<Subject>& launch, const TensorInfo* buffer);

 private:
  void commit();
  void complain(const QString& why);

  Workspace& workspace_;
  Asker checker_;
  Subject launch_;
  TensorInfo buffer_;
};

}  // namespace warpglass::gui
