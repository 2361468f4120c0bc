#include "teaching/lesson_shelf.h"

#include <QBuffer>
#include <QFile>
#include <QImageReader>
#include <QPainter>

#include "lessons/performance.h"
#include "model/words.h"
#include "warpglass/files.h"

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
  return {name,
          "resources/lessons/" + file,
          lessons::parseLesson(shelved(file), file.toStdString()),
          [name] {
            const std::string recording = shelved(toQt(lessons::recordingPathOf(name.toStdString()).string()));
            return recording.empty() ? Notebook() : parseNotebook(recording);
          },
          {}};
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
  OpenLesson open{
      nameOrFile, nameOrFile, lessons::readLesson(path), [path] { return lessons::readRecording(path); }, {}};
  for (const lessons::Step& step : open.lesson.steps) {
    if (!step.picture.empty() && !open.pictures.contains(step.picture))
      open.pictures[step.picture] = readLessonPicture(std::filesystem::path(path).parent_path() / step.picture);
  }
  return open;
}

QImage readLessonPicture(const std::filesystem::path& path) {
  constexpr std::int64_t kMostBytes = 32 << 20;
  constexpr int kMostSide = 2000;
  QBuffer bytes;
  bytes.setData(QByteArray::fromStdString(readFile(path, kMostBytes)));
  // Not SVG, which can name other files to draw.
  QImageReader reader(&bytes, bytes.data().startsWith("\x89PNG") ? "png" : "jpeg");
  reader.setAutoDetectImageFormat(false);
  reader.setAutoTransform(true);
  QImage image = reader.read();
  if (image.isNull())
    throw Refusal(say("%1 is not a PNG or JPEG picture, or is damaged or too large to show.", path.string()));
  if (image.width() > kMostSide || image.height() > kMostSide) {
    const QSize size = image.size().scaled(kMostSide, kMostSide, Qt::KeepAspectRatio).expandedTo({1, 1});
    image = image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  }
  QImage onWhite(image.size(), QImage::Format_RGB32);
  onWhite.fill(Qt::white);
  QPainter(&onWhite).drawImage(onWhite.rect(), image);
  return onWhite;
}

QString lessonText(const std::string& english) { return english.empty() ? QString() : tr(english.c_str()); }

}  // namespace warpglass::gui
