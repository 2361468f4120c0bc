// The earlier runs, newest first.
#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <map>

#include "model/estimate_words.h"
#include "results/remarks_dialog.h"
#include "results/result_views.h"
#include "view/notice.h"
#include "view/standing.h"
#include "view/view.h"
#include "warpglass/command.h"

namespace warpglass::gui {
namespace {

class HistoryModel final : public QAbstractListModel {
 public:
  HistoryModel(const Workspace& workspace, QObject* parent) : QAbstractListModel(parent), workspace_(workspace) {}

  void reload() {
    beginResetModel();
    numbers_.clear();
    for (const RunRecord& record : workspace_.history()) numbers_.prepend(record.number);
    if (times_.size() > workspace_.history().size()) times_.clear();
    endResetModel();
  }
  const RunRecord* recordAt(const QModelIndex& index) const { return workspace_.record(numbers_.value(index.row())); }
  QModelIndex indexOf(int number) const { return index(static_cast<int>(numbers_.indexOf(number))); }

  /// Kept, since a median of many samples is too slow to find at each painting.
  QString measuredTimeOf(const RunRecord& record) const {
    const Timing& timing = record.result->timing;
    auto& [samples, text] = times_[record.key];
    if (std::exchange(samples, timing.samplesUs.size()) != timing.samplesUs.size() && timing.source == DeviceKind::Gpu)
      text = durationText(timing.medianUs());
    return text;
  }

  int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(numbers_.size());
  }
  QVariant data(const QModelIndex& index, int role) const override {
    const RunRecord* record = recordAt(index);
    if (!record) return {};
    const Result& result = *record->result;
    if (role == Qt::DisplayRole) return QString("%1. %2").arg(record->number).arg(record->name());
    const auto description = [&] {
      QStringList lines{captionOf(result), toQt(result.summary)};
      if (result.estimate) lines << estimateHeading(*result.estimate);
      if (!record->remarks.notes.empty()) lines << toQt(record->remarks.notes);
      return lines.join('\n');
    };
    if (role == Qt::AccessibleDescriptionRole) return description();
    return role == Qt::ToolTipRole ? plainToolTip(description()) : QVariant();
  }

 private:
  const Workspace& workspace_;
  QList<int> numbers_;
  mutable std::map<EntryKey, std::pair<std::size_t, QString>> times_;
};

class HistoryRowPainter final : public QStyledItemDelegate {
 public:
  explicit HistoryRowPainter(HistoryModel* model) : QStyledItemDelegate(model), model_(*model) {}

  QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
    return {0, static_cast<int>(theme().line() + theme().line(Type::Small))};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const RunRecord* record = model_.recordAt(index);
    if (!record) return;
    const Result& result = *record->result;
    const Theme& look = theme();
    if (option.state & QStyle::State_Selected) painter->fillRect(option.rect, look.accentWash);
    if (option.state & QStyle::State_HasFocus)
      painter->fillRect(QRect(option.rect.topLeft(), QSize(2, option.rect.height())), look.accent);
    const QRectF top(option.rect.left() + look.px(11), option.rect.top(), option.rect.width() - look.px(20),
                     look.line());
    const Standing standing = standingOf(result);
    paintLabel(*painter, top, Qt::AlignLeft, standing.mark.isEmpty() ? "–" : standing.mark, Type::Strong,
               standing.colour);
    const QString measured = model_.measuredTimeOf(*record);
    const bool estimated = measured.isEmpty() && result.estimate;
    const QString time = estimated ? tr("estimated %1").arg(durationText(result.estimate->us)) : measured;
    const QRectF words = top.adjusted(look.px(18), 0, 0, 0);
    paintLabel(*painter, words, Qt::AlignRight, time, Type::Small, estimated ? look.estimate : look.mutedText);
    paintLabel(*painter, words.adjusted(0, 0, -look.widthOf(time, Type::Small) - 6, 0), Qt::AlignLeft,
               index.data().toString());
    const LaunchInfo* launch = result.launch();
    const QString shape = launch && !launch->fromLibrary ? toQt(formatLaunch(launch->shape)) : QString();
    const QString details = result.program ? launchesText(*result.program) + "  " + problemText(result.experiment)
                            : record->asked.grid || record->asked.block ? shape + ' ' + problemText(result.experiment)
                                                                        : problemText(result.experiment);
    const QRectF below = words.translated(0, look.line(Type::Small) - 1);
    if (const std::string& notes = record->remarks.notes; !notes.empty())
      return paintLabel(*painter, below, Qt::AlignLeft, toQt(notes).simplified(), Type::Small);
    paintLabel(*painter, below, Qt::AlignLeft, details, Type::Small, look.mutedText);
    if (!result.estimate) return;
    const QString more = estimated ? rangeText(result.estimate->lowUs, result.estimate->highUs)
                                   : tr("estimated %1").arg(durationText(result.estimate->us));
    if (look.widthOf(details + "  " + more, Type::Small) <= below.width())
      paintLabel(*painter, below, Qt::AlignRight, more, Type::Small, look.estimate);
  }

 private:
  const HistoryModel& model_;
};

class HistoryList final : public QWidget {
 public:
  explicit HistoryList(Workspace& workspace) : workspace_(workspace), model_(new HistoryModel(workspace, this)) {
    list_->setObjectName("history");
    list_->setAccessibleName(tr("History"));
    list_->setModel(model_);
    list_->setItemDelegate(new HistoryRowPainter(model_));
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setMinimumHeight(40);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    addCommand(tr("&Name and notes…"), {},
               [this](const RunRecord& record) { askForRemarks(*this, workspace_, record); });
    addCommand(tr("Copy as command"), QKeySequence::Copy, [](const RunRecord& record) {
      QGuiApplication::clipboard()->setText(toQt(formatCommand(record.asked)));
    });
    addCommand(tr("Remove from the history"), QKeySequence::Delete,
               [this](const RunRecord& record) { workspace_.remove(record.number); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(draft_);
    layout->addWidget(list_);

    connect(list_, &QListView::clicked, this, &HistoryList::choose);
    connect(list_, &QListView::activated, this, &HistoryList::choose);
    connect(list_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
      if (!following_ && list_->selectionModel()->hasSelection()) choose(list_->currentIndex());
    });
    connect(&workspace, &Workspace::historyChanged, this, &HistoryList::reload);
    connect(&workspace, &Workspace::resultChanged, this, &HistoryList::followShown);
    connect(&themeSignals(), &ThemeSignals::changed, this, &HistoryList::reload);
  }

 private:
  void addCommand(const QString& label, const QKeySequence& keys,
                  const std::function<void(const RunRecord&)>& command) {
    QAction* action = list_->addAction(label, keys, this, [this, command] {
      if (const RunRecord* record = model_->recordAt(list_->currentIndex())) command(*record);
    });
    action->setShortcutContext(Qt::WidgetShortcut);
  }

  void choose(const QModelIndex& index) {
    if (const RunRecord* record = model_->recordAt(index)) workspace_.show(record->number);
  }

  void reload() {
    model_->reload();
    followShown();
    if (!workspace_.draft()) return draft_->hide();
    draft_->post(Look::Info, tr("An edited kernel was put aside before it had run."),
                 {{tr("Bring it back"), [this] { workspace_.restoreDraft(); }}});
  }

  void followShown() {
    following_ = true;
    list_->setCurrentIndex(model_->indexOf(workspace_.shown() ? workspace_.shown()->number : 0));
    following_ = false;
  }

  Workspace& workspace_;
  HistoryModel* model_;
  QListView* list_ = new QListView;
  Notice* draft_ = new Notice(Notice::Form::Box);
  bool following_ = false;
};

}  // namespace

QWidget* makeHistoryList(Workspace& workspace) { return new HistoryList(workspace); }

}  // namespace warpglass::gui
