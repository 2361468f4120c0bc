#include "speed/code_rows.h"

#include <QPainter>
#include <QRegularExpression>
#include <algorithm>
#include <map>

#include "mapping/launch_words.h"
#include "mapping/painting.h"
#include "mapping/source_listing.h"

namespace warpglass::gui {
namespace {

QString addressText(std::int64_t address) { return QString("%1").arg(address, 4, 16, QChar('0')); }

/// A parameter's name starts with the kernel's whole mangled name.
QString briefPtx(const std::string& text) {
  static const QRegularExpression kernelsName(R"(\[\w+_(?=param_\d))");
  return toQt(text).replace(kernelsName, "[");
}

}  // namespace

CodeRows::CodeRows(Listing listing, Order order)
    : listing_(std::move(listing)), source_(toQt(listing_.source).split('\n')) {
  for (const Listing::MachineLine& each : listing_.machine) mostLive_ = std::max(mostLive_, each.liveRegisters);
  order == Order::Source ? listBySource() : listByAddress();
}

void CodeRows::addInstruction(int machine, std::optional<int> ptx) {
  const Listing::MachineLine& instruction = listing_.machine[machine];
  if (!instruction.label.empty()) rows_.push_back({.line = instruction.line, .label = machine});
  rows_.push_back({instruction.line, ptx, machine});
}

void CodeRows::listBySource() {
  struct Group {
    std::map<int, std::vector<int>> byPtx;
    std::vector<int> others;
  };
  std::map<int, Group> groups;
  for (int index = 0; index < std::ssize(listing_.ptx); ++index) groups[listing_.ptx[index].line].byPtx[index];
  for (int index = 0; index < std::ssize(listing_.machine); ++index) {
    const Listing::MachineLine& instruction = listing_.machine[index];
    Group& group = groups[instruction.line];
    (instruction.ptx ? group.byPtx[*instruction.ptx] : group.others).push_back(index);
  }
  const auto addGroup = [this](int line, const Group& group) {
    rows_.push_back({line});
    for (const auto& [ptx, made] : group.byPtx) {
      if (made.empty()) rows_.push_back({line, ptx});
      for (const int machine : made)
        addInstruction(machine, machine == made.front() ? std::optional(ptx) : std::nullopt);
    }
    for (const int machine : group.others) addInstruction(machine, std::nullopt);
  };
  const auto unplaced = groups.extract(0);
  for (const auto& [line, group] : groups) addGroup(line, group);
  if (unplaced) addGroup(0, unplaced.mapped());
}

void CodeRows::listByAddress() {
  for (int index = 0; index < std::ssize(listing_.machine); ++index) {
    const Listing::MachineLine& instruction = listing_.machine[index];
    const bool newLine = index == 0 || listing_.machine[index - 1].line != instruction.line;
    if (newLine) rows_.push_back({instruction.line});
    addInstruction(index,
                   newLine || listing_.machine[index - 1].ptx != instruction.ptx ? instruction.ptx : std::nullopt);
  }
}

std::optional<int> CodeRows::firstRowOf(int line) const {
  const auto found = std::ranges::find(rows_, line, &Row::line);
  return found == rows_.end() ? std::nullopt : std::optional(static_cast<int>(found - rows_.begin()));
}

std::optional<int> CodeRows::firstSpill() const {
  const auto found = std::ranges::find_if(
      rows_, [this](const Row& row) { return row.machine && listing_.machine[*row.machine].spill; });
  return found == rows_.end() ? std::nullopt : std::optional(static_cast<int>(found - rows_.begin()));
}

int CodeRows::rowAfter(int row, int direction) const {
  for (int next = row + direction; next >= 0 && next < count(); next += direction) {
    if (rows_[next].isSource()) return next;
  }
  return row;
}

QString CodeRows::heading() const {
  const auto spills = std::ranges::count_if(listing_.machine, &Listing::MachineLine::spill);
  return QStringList{toQt(listing_.architecture),
                     counted(std::ssize(listing_.machine), tr("1 instruction"), tr("%1 instructions")),
                     tr("%1 registers, at most %2 live").arg(listing_.launch.resources.registers).arg(mostLive_),
                     spills == 0 ? tr("no spills") : counted(spills, tr("1 spill"), tr("%1 spills"))}
      .join(" · ");
}

Table CodeRows::table() const {
  Table table{{"address", "label", "machine_code", "live_registers", "spill", "ptx", "line", "source"}};
  for (const Listing::MachineLine& each : listing_.machine) {
    table.rows.push_back({each.address, toQt(each.label), toQt(each.text), std::int64_t{each.liveRegisters},
                          std::int64_t{each.spill}, each.ptx ? toQt(listing_.ptx.at(*each.ptx).text) : QString(),
                          std::int64_t{each.line}, codeAt(source_, each.line)});
  }
  return table;
}

double CodeRows::rowHeight() { return theme().px(15); }

void CodeRows::paintInstruction(QPainter& painter, QRectF rect, QRectF liveRect,
                                const Listing::MachineLine& instruction) const {
  const Theme& look = theme();
  if (instruction.spill) {
    painter.fillRect(rect, look.warningWash);
    paintLabel(painter, takeRight(rect, look.widthOf(tr("spill"), Type::Small) + look.px(4)), Qt::AlignLeft,
               tr("spill"), Type::Small, look.warning);
  }
  paintLabel(painter, takeLeft(rect, look.widthOf("00000", Type::SmallCode)), Qt::AlignLeft,
             addressText(instruction.address), Type::SmallCode, look.mutedText);
  paintSqueezed(painter, rect, Qt::AlignLeft, toQt(instruction.text), instruction.spill ? look.warning : look.text,
                Type::SmallCode);
  painter.fillRect(QRectF(liveRect.topLeft(),
                          QSizeF(liveRect.width() * instruction.liveRegisters / mostLive_, liveRect.height() - 1)),
                   mix(look.fill(2), look.surface, 0.4));
  paintLabel(painter, liveRect.adjusted(look.px(2), 0, 0, 0), Qt::AlignLeft, QString::number(instruction.liveRegisters),
             Type::SmallCode);
}

void CodeRows::paint(QPainter& painter, QRectF rect, int first, int selectedLine) const {
  const Theme& look = theme();
  const auto columnsOf = [&look](QRectF row) {
    takeLeft(row, look.px(28));
    const QRectF live = takeRight(row, look.px(44));
    takeRight(row, look.px(4));
    const QRectF ptx = takeLeft(row, 0.44 * row.width());
    return std::array{ptx.adjusted(0, 0, -look.px(8), 0), row, live};
  };
  const auto names = columnsOf(takeTop(rect, rowHeight()));
  paintLabel(painter, names[0], Qt::AlignLeft, "PTX", Type::Small, look.mutedText);
  paintLabel(painter, names[1], Qt::AlignLeft, tr("machine code"), Type::Small, look.mutedText);
  paintLabel(painter, names[2].adjusted(-look.px(60), 0, 0, 0), Qt::AlignRight, tr("live registers"), Type::Small,
             look.mutedText);

  for (int index = first; index < count() && rect.height() >= rowHeight() - 1; ++index) {
    const Row& row = rows_[index];
    QRectF room = takeTop(rect, rowHeight());
    const bool selected = row.line == selectedLine && row.line > 0;
    if (selected || row.isSource()) painter.fillRect(room, selected ? look.accentWash : look.sunken);
    const auto [ptx, machine, live] = columnsOf(room);
    if (row.isSource()) {
      const QRectF number = takeLeft(room, look.px(28)).adjusted(0, 0, -look.px(5), 0);
      if (row.line > 0)
        paintLabel(painter, number, Qt::AlignRight, QString::number(row.line), Type::SmallCode, look.mutedText);
      paintSqueezed(painter, room, Qt::AlignLeft,
                    row.line > 0 ? codeAt(source_, row.line) : tr("on no line of this file"),
                    row.line > 0 ? look.accent : look.mutedText, Type::SmallCode);
    }
    if (row.ptx)
      paintSqueezed(painter, ptx, Qt::AlignLeft, briefPtx(listing_.ptx.at(*row.ptx).text), look.mutedText,
                    Type::SmallCode);
    if (row.label)
      paintLabel(painter, machine, Qt::AlignLeft, toQt(listing_.machine[*row.label].label) + ':', Type::SmallCode,
                 look.series(2));
    if (row.machine) paintInstruction(painter, machine, live, listing_.machine[*row.machine]);
  }
}

}  // namespace warpglass::gui
