// The base of the form's parts.
#pragma once

#include <QComboBox>
#include <QWidget>
#include <functional>
#include <vector>

#include "model/words.h"
#include "model/workspace.h"

class QLabel;
class QVBoxLayout;

namespace warpglass {
struct OperationInfo;
}

namespace warpglass::gui {

class Notice;

/// A column of labelled rows. A field's object name is what a Refusal calls it.
class FormSection : public QWidget {
 public:
  /// Shows the experiment and its preview.
  virtual void refresh() = 0;
  /// A refusal that blames no field is shown below the last section that says what is to be computed.
  virtual bool statesProblem() const { return false; }
  /// Puts the notice below the row of that field, or failing one at the end. Returns whether the field is showing.
  bool placeNotice(Notice& notice, const QString& field);

 protected:
  FormSection(Workspace& workspace, const QString& heading);

  /// Returns the row. `help` goes to the label, and to the fields that have none of their own.
  QWidget* addRow(const QString& label, const std::vector<QWidget*>& fields, const QString& help = {});
  void addWide(QWidget* widget);
  void removeRow(QWidget* row);
  /// A link that folds and unfolds, and then calls `refresh`.
  QWidget* addFold(const QString& more, const QString& less);
  bool unfolded() const { return unfolded_; }

  Workspace& workspace() const { return workspace_; }
  const Experiment& experiment() const { return workspace_.experiment(); }
  /// None for a kernel on its own, and for a name that the catalog lacks.
  const OperationInfo* operation() const;
  /// The chosen one, or else the default.
  std::string implementation() const;

 private:
  Workspace& workspace_;
  QVBoxLayout* rows_;
  bool unfolded_ = false;
};

/// A list that fits a narrow column, and leaves the wheel to the form.
class ChoiceField : public QComboBox {
 public:
  struct Choice {
    QString value, label, help;
    bool available = true;

    bool operator==(const Choice&) const = default;
  };
  ChoiceField(const QString& name, const std::function<void(const std::string&)>& commit);

  /// A value that is none of the choices is listed too, so the form never shows what the experiment does not hold.
  void display(std::vector<Choice> choices, const QString& value);

 protected:
  void wheelEvent(QWheelEvent* event) override;

 private:
  std::vector<Choice> choices_;
};

QLabel* makeHint();  ///< For a quiet sentence below a row.

}  // namespace warpglass::gui
