#include <QApplication>
#include <clocale>
#include <iostream>

#include "model/words.h"
#include "options/interruption.h"
#include "program/program.h"
#include "warpglass/plain_text.h"

namespace warpglass::gui {
namespace {

constexpr int kRefusedStatus = 2;

int runProgram(int count, char** words, const std::stop_token& stop) {
  Program program(stop);
  if (const auto text = program.parse({words + 1, words + count})) {
    std::cout << *text;
    return 0;
  }
  if (program.exportsOnly()) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt would warn of each thing that a screen has and this platform lacks.
    qputenv("QT_LOGGING_RULES", "default.warning=false");
  } else if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
             qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    throw Refusal(say("There is no display for the window. To save a picture of it, add --export window=FILE.png."));
  }
  int nameOnly = 1;
  const QApplication application(nameOnly, words);
  std::setlocale(LC_NUMERIC, "C");  // Qt adopts the user's locale, and the engine reads numbers with a point.
  return program.run();
}

}  // namespace
}  // namespace warpglass::gui

int main(int count, char** words) {
  using warpglass::options::Interruption;
  const Interruption interruption;
  int status = warpglass::gui::kRefusedStatus;
  try {
    status = warpglass::gui::runProgram(count, words, interruption.token());
  } catch (const std::exception& error) {
    std::cerr << warpglass::printable(error.what(), warpglass::LineBreaks::Escape) << '\n';
  }
  return Interruption::exitStatus() != 0 ? Interruption::exitStatus() : status;
}
