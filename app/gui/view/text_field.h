// A field that takes effect with each key, and is not rewritten under the user's hands.
#pragma once

#include <QLineEdit>
#include <cstdint>
#include <functional>
#include <optional>

namespace warpglass::gui {

class TextField : public QLineEdit {
 public:
  /// `name` is what the engine calls it when it is to blame. `commit` should lead to `display`.
  TextField(const QString& name, std::function<void(const QString&)> commit);

  /// The value in force. What the user is typing stays until that changes by another hand, or the focus leaves.
  void display(const QString& value);
  /// Up, Down and the wheel then count, and Page Up and Down double and halve, no lower than `least`.
  void spinFrom(std::int64_t least) { least_ = least; }

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void commit(const QString& typed);
  void spin(int key);

  std::function<void(const QString&)> commit_;
  QString value_;
  std::optional<std::int64_t> least_;
  bool committing_ = false;
};

}  // namespace warpglass::gui
