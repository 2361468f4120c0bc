#include "teaching/lesson_files.h"

#include <QFileInfo>
#include <QSettings>
#include <algorithm>

#include "model/words.h"
#include "teaching/lesson_player.h"
#include "view/notice.h"

namespace warpglass::gui {
namespace {

constexpr const char* kRecentLessonsSetting = "lessons/recent";
constexpr int kMostRecentLessons = 12;

}  // namespace

LessonFollower::LessonFollower(LessonPlayer& player, Notice& notice)
    : QObject(&player), player_(player), notice_(notice) {
  constexpr int kSavingMs = 150;
  pause_.setSingleShot(true);
  pause_.setInterval(kSavingMs);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { pause_.start(); });
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] { pause_.start(); });
  connect(&pause_, &QTimer::timeout, this, &LessonFollower::reload);
  connect(&player, &LessonPlayer::changed, this, &LessonFollower::follow);
}

void LessonFollower::follow() {
  const OpenLesson* open = player_.lesson();
  const QString path = open && open->isUsersFile() ? open->fileName : QString();
  if (std::exchange(path_, path) == path) return;
  notice_.hide();
  for (const QString& watched : watcher_.files() + watcher_.directories()) watcher_.removePath(watched);
  if (path.isEmpty()) return;
  modified_ = QFileInfo(path).lastModified();
  // The folder too, since many editors save by putting a new file in the old one's place.
  watcher_.addPaths({path, QFileInfo(path).absolutePath()});
}

void LessonFollower::reload() {
  const QFileInfo file(path_);
  if (!file.exists()) return;
  watcher_.addPath(path_);
  if (std::exchange(modified_, file.lastModified()) == file.lastModified()) return;
  try {
    OpenLesson lesson = openLesson(path_);
    const int step = std::min(player_.stepIndex(), static_cast<int>(lesson.lesson.steps.size()) - 1);
    player_.open(std::move(lesson), step);
    notice_.hide();
  } catch (const Refusal& why) {
    notice_.post(Look::Warning, toQt(why.message()));
  }
}

QStringList recentLessonFiles() {
  QStringList paths = QSettings().value(kRecentLessonsSetting).toStringList();
  paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
  return paths;
}

void rememberLessonFile(const QString& path) {
  QStringList paths = recentLessonFiles();
  paths.prepend(QFileInfo(path).absoluteFilePath());
  paths.removeDuplicates();
  QSettings().setValue(kRecentLessonsSetting, paths.mid(0, kMostRecentLessons));
}

}  // namespace warpglass::gui
