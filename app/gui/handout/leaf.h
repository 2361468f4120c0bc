// One step of a lesson or one run of a notebook, as it is handed out, and the formats that it is written in.
#pragma once

#include <QImage>
#include <QStringList>
#include <memory>
#include <string>
#include <vector>

#include "view/view.h"

namespace warpglass::gui {

struct Listing {
  struct Line {
    int number = 0;
    QString code;
    QString comment;  ///< One that may give the answer away.
    bool marked = false;
  };
  QString name;  ///< Empty where there is only one text.
  std::vector<Line> lines;
  int opening = 0;  ///< Of a text that need not be read whole: the line to start from.
};

struct Leaf {
  QString title, setting, question;  ///< The last two, and the answer, may hold inline code.
  QString remarks;                   ///< The user's notes on a run, in lines. They may hold inline code too.
  QImage picture;
  std::vector<Listing> listings;

  // What comes of running it.
  QString answer, verdict;
  QStringList notes;
  std::vector<View*> views;  ///< Up to date only until the next leaf is made.

  bool hasOutcome() const { return !answer.isEmpty() || !verdict.isEmpty() || !notes.isEmpty() || !views.empty(); }
};

class LeafWriter {
 public:
  virtual ~LeafWriter() = default;
  virtual void add(const Leaf& leaf) = 0;
  virtual std::string finish() = 0;  ///< The file's contents.
};

std::unique_ptr<LeafWriter> makeWebWriter(const QString& title);
std::unique_ptr<LeafWriter> makePdfWriter(const QString& title);

/// For a screen, figures are laid out this wide, and then scaled.
constexpr double kLeafFigureWidth = 760;

/// With control characters and marks of direction spelled out.
QString spelledOut(const QString& text);

}  // namespace warpglass::gui
