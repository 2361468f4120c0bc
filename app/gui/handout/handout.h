// What is written for those who have no Warpglass: a lesson, a notebook, or Stepping as an animation.
#pragma once

#include <QString>
#include <functional>
#include <optional>
#include <stop_token>

#include "shell/extension.h"
#include "warpglass/outputs.h"

namespace warpglass::gui {

struct Handout {
  enum class Kind { Lesson, Notebook, Animation };
  Kind kind = Kind::Lesson;
  QString path;
  bool withAnswers = true;
  std::stop_token stop;
  std::function<void(std::size_t done, std::size_t all)> onProgress;

  void report(std::size_t done, std::size_t all) const;  ///< Throws Stopped.
};

/// By its name in `--export NAME=FILE`.
std::optional<Handout::Kind> handoutNamed(const QString& name);
/// Throws a Refusal for a name whose ending does not suit the kind.
FileType typeOfHandout(Handout::Kind kind, const QString& path);

using MakeExtensions = Extensions (*)();

/// Of the window's lesson, history or Stepping view. It runs the event loop until the file is written, whole or not at
/// all. Throws Refusal and Stopped.
void writeHandout(MainWindow& window, MakeExtensions makeAll, const Handout& handout);

}  // namespace warpglass::gui
