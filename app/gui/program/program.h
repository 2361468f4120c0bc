// The window's program, from its arguments to its exit status.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "options/experiment_options.h"
#include "program/extension_list.h"
#include "program/window_options.h"

namespace warpglass::gui {

class View;

class Program {
 public:
  /// `stop` ends it early, with no questions.
  explicit Program(std::stop_token stop) : stop_(std::move(stop)) {}

  /// Reads the arguments. Returns the text to print instead of going on, as for --help. Throws Refusal.
  std::optional<std::string> parse(const options::Arguments& arguments);
  /// Whether it only writes files, and so needs no display.
  bool exportsOnly() const { return !windowOptions_.exports.empty(); }
  /// Needs a QApplication. Returns the exit status. Throws Refusal.
  int run();

 private:
  void checkOutputs(const Experiment& experiment) const;
  void arrange(MainWindow& window) const;
  void fillForm(Workspace& workspace);
  /// Starts what was asked for. Returns whether that is a plain run.
  bool start(MainWindow& window);
  void writeExport(MainWindow& window, const WindowOptions::Export& wanted) const;

  std::stop_token stop_;
  options::ExperimentOptions given_;
  WindowOptions windowOptions_;
  Extensions extensions_ = makeExtensions();
};

}  // namespace warpglass::gui
