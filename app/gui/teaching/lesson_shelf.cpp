#include "teaching/lesson_shelf.h"

#include <QFile>

#include "lessons/performance.h"
#include "model/words.h"

namespace warpglass::gui {
namespace {

std::string shelved(const QString& fileName) {
  QFile file(":/lessons/" + fileName);
  return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

QString fileOfLesson(const QString& name) { return name + toQt(lessons::kLessonExtension); }

std::vector<ShelvedLesson> readShelf() {
  std::vector<ShelvedLesson> shelf;
  for (const QString& name : toQt(shelved("order.txt")).split('\n', Qt::SkipEmptyParts)) {
    shelf.push_back({name, lessons::parseTitles(shelved(fileOfLesson(name)))});
  }
  return shelf;
}

OpenLesson takeFromShelf(const QString& name) {
  const QString file = fileOfLesson(name);
  return {name, "resources/lessons/" + file, lessons::parseLesson(shelved(file), file.toStdString()), [name] {
            const std::string recording = shelved(toQt(lessons::recordingPathOf(name.toStdString()).string()));
            return recording.empty() ? Notebook() : parseNotebook(recording);
          }};
}

}  // namespace

const std::vector<ShelvedLesson>& builtInLessons() {
  static const std::vector<ShelvedLesson> shelf = readShelf();
  return shelf;
}

OpenLesson openLesson(const QString& nameOrFile) {
  std::vector<Text> names;
  for (const ShelvedLesson& known : builtInLessons()) {
    if (known.name == nameOrFile) return takeFromShelf(known.name);
    names.push_back(verbatim(known.name.toStdString()));
  }
  const std::string path = nameOrFile.toStdString();
  if (path.find_first_of("./") == std::string::npos) {
    throw Refusal(say("There is no lesson “%1”. The lessons are: %2.", path, joined(names)));
  }
  return {nameOrFile, nameOrFile, lessons::readLesson(path), [path] { return lessons::readRecording(path); }};
}

QString lessonText(const std::string& english) { return english.empty() ? QString() : tr(english.c_str()); }

}  // namespace warpglass::gui
