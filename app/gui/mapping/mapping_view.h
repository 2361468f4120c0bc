// What the views of a launch have in common: which launch they show, and which thread.
#pragma once

#include <array>

#include "mapping/launch_words.h"
#include "mapping/painting.h"
#include "view/view.h"
#include "warpglass/traces.h"

class QComboBox;
class QSpinBox;

namespace warpglass::gui {

/// It follows the form, not the history, so that it redraws as the fields change.
class MappingView : public View {
 public:
  MappingView(Workspace& workspace, const QString& name, QString title, Pane pane);

  QString figureCaption() const override;

 protected:
  struct Target {
    Subject subject;
    LaunchShape shape;

    bool operator==(const Target&) const = default;
  };
  /// The launch to show, or a sentence that says why there is none.
  std::variant<Target, QString> findTarget() const;
  std::optional<Target> targetOrPlaceholder();
  QString captionWith(const QString& method) const;
  /// The shown run, if it is the form's and the launch in focus is a library's.
  const Result* libraryRun() const;

  /// The selection's thread if this launch has it, and otherwise one from its midst.
  ThreadId chosenThread(const LaunchShape& shape) const;
  void choose(const ThreadId& thread);
  void chooseLine(int line);

  Asker::OnRefusal showRefusal();
  QComboBox* addChoice(const QString& name, const QString& label, const QStringList& items = {});
  /// Adds the choice between a thread, its warp and its block, and keeps it in step with the selection.
  QComboBox* addScopeChoice(const QString& label);
};

/// One whose picture is the engine's answer to a question about the launch, which it asks only when that changes.
template <class Question>
class AskingView : public MappingView {
 public:
  AskingView(Workspace& workspace, const QString& name, QString title, Pane pane)
      : MappingView(workspace, name, std::move(title), pane) {
    connect(&workspace, &Workspace::engineChanged, this, [this] { mayBeOutdated_ = true; });
  }

 protected:
  virtual void follow(const Target& target) = 0;  ///< As `refresh`, while there is a launch to show.
  virtual void forget() {}                        ///< When there is none.
  /// Makes it the question in hand.
  bool isNew(const Question& question) {
    const bool differs = std::exchange(asked_, question) != question;
    return std::exchange(mayBeOutdated_, false) || differs;
  }

  void refresh() final {
    if (const std::optional<Target> target = targetOrPlaceholder()) return follow(*target);
    asked_.reset();
    asker_.cancel();
    forget();
  }

  Asker asker_{workspace().link()};
  std::optional<Question> asked_;

 private:
  bool mayBeOutdated_ = false;
};

/// Spin boxes for a place in a grid or a block: one for each axis that is longer than 1.
class PositionField : public QWidget {
 public:
  PositionField(const QString& name, std::function<void(const Dim3&)> onChange);
  void setPosition(const Dim3& position, const Dim3& extent);

 private:
  std::array<QSpinBox*, 3> axes_{};
};

/// Replaces a choice's items, without a signal.
void setItems(QComboBox& choice, const QStringList& items, int current);

}  // namespace warpglass::gui
