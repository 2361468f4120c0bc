// Each reader of text either reads what it is given or refuses it. Start it from a folder of lessons, exercises, Matrix
// Market files, nvcc's command lines and nvdisasm's listings.
#include <iterator>
#include <sstream>

#include "compiler/machine_code.h"
#include "exercises/answers_text.h"
#include "exercises/exercise.h"
#include "io/matrix_market.h"
#include "lessons/lesson.h"
#include "program/building/nvcc_command.h"

namespace warpglass {
namespace {

void readAsCommand(const std::string& text) {
  // An options file could be any file of this machine's.
  if (text.find("-opt") != std::string::npos) return;
  std::istringstream words(text);
  program::NvccCommand({std::istream_iterator<std::string>(words), {}}).architecture();
}

constexpr void (*kReaders[])(const std::string&) = {
    [](const std::string& text) { sparseMatrixIn(asTable(parseMatrixMarket(text, "a.mtx")), "a"); },
    [](const std::string& text) { lessons::formatLesson(lessons::parseLesson(text, "a.lesson")); },
    [](const std::string& text) { exercises::parseExercise(text, "a.exercise"); },
    [](const std::string& text) { exercises::parseAnswers(text); },
    [](const std::string& text) { readDisassembly(text, "k"); },
    readAsCommand,
};

}  // namespace
}  // namespace warpglass

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(reinterpret_cast<const char*>(data), size);
  for (const auto read : warpglass::kReaders) {
    try {
      read(text);
    } catch (const warpglass::Refusal&) {
      continue;
    }
  }
  return 0;
}
