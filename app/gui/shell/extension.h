// The one way for a feature to plug in: its views, its sections of the form, its flags, menus and commands.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "options/parser.h"

namespace warpglass::options {
class ExperimentOptions;
}

namespace warpglass::gui {

class FormSection;
class MainWindow;
class View;
class Workspace;

/// The functions are called in this order, and may throw Refusal. It outlives the window.
class Extension {
 public:
  /// The window makes and owns these. Tabs and sections come in the order of the extensions.
  struct Parts {
    std::vector<View* (*)(Workspace&)> views;
    std::vector<FormSection* (*)(Workspace&)> formSections;
  };

  explicit Extension(Parts parts = {}) : parts_(std::move(parts)) {}
  virtual ~Extension() = default;

  const Parts& parts() const { return parts_; }

  virtual std::vector<options::Option> options() { return {}; }
  /// After parsing, with a QApplication but no window yet. Any text is printed, and the program ends there.
  virtual std::optional<std::string> prepare() { return std::nullopt; }
  /// Adds menus, buttons, cards and file types. The window has all its views by then.
  virtual void install(MainWindow& /*window*/) {}
  /// The form holds the command line's experiment. Returns whether it has started something that takes the place of
  /// the opening run.
  virtual bool start(MainWindow& /*window*/, const options::ExperimentOptions& /*given*/) { return false; }
  /// A person is about to use the window, which `--export` never leads to.
  virtual void attend() {}
  /// Whether a refusal now would be a result that it shows, and no reason for `--export` to give up.
  virtual bool showsRefusals() const { return false; }
  /// Whether `--export` should exit with status 1 after what `start` began.
  virtual bool failed() const { return false; }
  /// One that says no closes the window itself when its question is settled.
  virtual bool mayClose() { return true; }

 private:
  Parts parts_;
};

using Extensions = std::vector<std::unique_ptr<Extension>>;

/// For a feature that has nothing but parts.
inline std::unique_ptr<Extension> extensionOf(Extension::Parts parts) {
  return std::make_unique<Extension>(std::move(parts));
}

template <class SomeView>
View* makeView(Workspace& workspace) {
  return new SomeView(workspace);
}

}  // namespace warpglass::gui
