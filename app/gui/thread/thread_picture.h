// What a thread, a warp or a block computed on each line, and what it read and wrote.
#pragma once

#include <map>

#include "mapping/source_listing.h"
#include "view/table.h"

namespace warpglass::gui {

class ThreadPicture {
 public:
  ThreadPicture(ThreadReport report, const ThreadId& thread, Scope scope);

  const ThreadReport& report() const { return report_; }
  const SourceListing& listing() const { return listing_; }
  QString heading() const;
  QString inWords() const;  ///< For a screen reader.

  /// Values that find no room beside their line go below it.
  std::vector<SourceListing::Row> placeSource(const QRectF& rect) const;
  double sourceHeight(double width) const;
  void paintSource(QPainter& painter, const QRectF& rect, int selectedLine) const;
  static double footprintsHeight(double thumbnailHeight);
  void paintFootprints(QPainter& painter, QRectF rect) const;
  Table table() const;

 private:
  /// The values beside a line: "col = 2·16+5 = 37".
  QString notesOn(int line) const;
  QString workingOf(const VariableNote& note, const QString& code) const;
  void paintFootprint(QPainter& painter, QRectF rect, const Footprint& footprint) const;

  ThreadReport report_;
  ThreadId thread_;
  Scope scope_;
  SourceListing listing_;
  std::map<int, QString> notes_;
};

}  // namespace warpglass::gui
