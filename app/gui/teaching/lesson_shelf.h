// The lessons that come with Warpglass, and those in the user's files.
#pragma once

#include <QImage>
#include <QString>
#include <functional>
#include <map>
#include <vector>

#include "lessons/lesson.h"
#include "warpglass/notebook.h"

namespace warpglass::gui {

struct OpenLesson {
  QString name;      ///< What --lesson takes.
  QString fileName;  ///< What warpglass-cli lesson takes.
  lessons::Lesson lesson;
  std::function<Notebook()> readRecording;  ///< Empty if there is none. May throw Refusal.
  std::map<std::string, QImage> pictures;   ///< By Step::picture.

  QImage pictureOf(const lessons::Step& step) const {
    return step.picture.empty() ? QImage() : pictures.at(step.picture);
  }
  bool isUsersFile() const { return name == fileName; }
};

struct ShelvedLesson {
  QString name;
  lessons::Lesson titles;  ///< Its steps have nothing else.
};

const std::vector<ShelvedLesson>& builtInLessons();  ///< In the order of a course.
/// A built-in lesson's name, or a file. Throws Refusal.
OpenLesson openLesson(const QString& nameOrFile);

/// A PNG or JPEG file, upright, on white and no larger than a screen needs. Throws Refusal.
QImage readLessonPicture(const std::filesystem::path& path);

/// A lesson's own words, in the window's language if they have been translated.
QString lessonText(const std::string& english);

}  // namespace warpglass::gui
