// A program's recording, arranged in rows, lanes and columns. It knows no pixels.
#pragma once

#include <QStringList>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "view/table.h"
#include "warpglass/program.h"
#include "warpglass/result.h"

namespace warpglass::gui {

class CallChart {
 public:
  struct Row {
    enum class Kind { Call, Repeat, Finding, LeftOut, End };
    Kind kind = Kind::Call;
    int index = 0;  ///< Into the calls, the repeats or the findings.
  };
  struct Fold {
    int firstRow = 0, lastRow = 0, depth = 0;
  };
  struct Lifetime {
    std::optional<int> column;  ///< None if too many others are alive.
    int firstRow = 0, lastRow = 0;
  };

  /// The result must have a program's recording.
  explicit CallChart(std::shared_ptr<const Result> result);

  const Result& result() const { return *result_; }
  const ProgramRun& run() const { return *result_->program; }

  const std::vector<Row>& rows() const { return rows_; }
  int rowCount() const { return static_cast<int>(rows_.size()); }
  int rowOfCall(int call) const { return rowOfCall_.at(call); }
  const ProgramCall* callIn(int row) const;
  const std::vector<Fold>& folds() const { return folds_; }

  const std::vector<int>& lanes() const { return lanes_; }  ///< The streams that were used, ascending.
  int laneOf(int stream) const;
  int hostThreads() const { return hostThreads_; }
  const std::vector<Lifetime>& lifetimes() const { return lifetimes_; }  ///< By allocation.
  int columns() const { return columns_; }
  double endUs() const { return endUs_; }  ///< When the last call ended; 0 if the calls have no times.
  bool isEstimated() const { return !result_->device.isGpu(); }  ///< Its times.
  int lastLine() const { return lastLine_; }

  SourceLine sourceOf(int row) const;
  /// The user's own line, or the function's name where that would say more.
  QString codeOf(int call) const;
  QString heading() const;
  QString describe(int row) const;
  QString describeAllocation(int allocation) const;
  Table table() const;

 private:
  /// The call below which a finding is listed. None for the program's end.
  std::optional<int> callOf(const Finding& finding) const;
  void listRows();
  void placeAllocations();

  std::shared_ptr<const Result> result_;
  std::map<std::string, QStringList> lines_;
  std::vector<Row> rows_;
  std::vector<int> rowOfCall_, lanes_;
  std::vector<Fold> folds_;
  std::vector<Lifetime> lifetimes_;
  int hostThreads_ = 1, columns_ = 0, lastLine_ = 1;
  double endUs_ = 0;
};

QString bytesText(std::int64_t bytes);

}  // namespace warpglass::gui
