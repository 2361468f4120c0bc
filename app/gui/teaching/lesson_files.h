// The lessons in the user's own files, while they are being written and afterwards.
#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QStringList>
#include <QTimer>

namespace warpglass::gui {

class LessonPlayer;
class Notice;

/// Reads the player's lesson again when its file is saved, and goes back to the question of the same step.
class LessonFollower : public QObject {
 public:
  /// `notice` says why a file cannot be read; the lesson then stays as it was.
  LessonFollower(LessonPlayer& player, Notice& notice);

 private:
  void follow();
  void reload();

  LessonPlayer& player_;
  Notice& notice_;
  QFileSystemWatcher watcher_;
  QTimer pause_;
  QString path_;
  QDateTime modified_;
};

/// Those that still exist, the latest first.
QStringList recentLessonFiles();
void rememberLessonFile(const QString& path);

}  // namespace warpglass::gui
