// Noticing labels that did not fit.
#pragma once

#include <QStringList>

namespace warpglass::gui {

/// While it lives, it collects the words of each label that paintLabel cuts short. For the GUI thread.
class CutLabels {
 public:
  CutLabels();
  ~CutLabels();
  CutLabels(const CutLabels&) = delete;
  CutLabels& operator=(const CutLabels&) = delete;

  const QStringList& words() const { return words_; }
  static void note(const QString& words);  ///< To the newest one, if there is any.

 private:
  CutLabels* before_;
  QStringList words_;
};

}  // namespace warpglass::gui
