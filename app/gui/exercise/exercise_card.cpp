#include "exercise/exercise_card.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>
#include <utility>

#include "exercise/exercise_session.h"
#include "model/words.h"
#include "view/style_sheet.h"
#include "view/theme.h"

namespace warpglass::gui {
namespace {

constexpr int kCardWidth = 330;

QLabel* makeWrappedLabel(const QString& text, Look look = Look::Plain) {
  QLabel* label = makeLabel(text, look);
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  return label;
}

QString pointsText(double points) { return toQt(exercises::formatPoints(points)); }

Look lookOf(exercises::Outcome outcome) {
  using exercises::Outcome;
  if (outcome == Outcome::Pass) return Look::Good;
  return outcome == Outcome::Fail || outcome == Outcome::Refused ? Look::Bad : Look::Warning;
}

}  // namespace

class SizeRow : public QFrame {
 public:
  SizeRow(const exercises::Size& size, const QString& title, const std::function<void()>& choose)
      : label_(size.label.empty() ? tr("Run") : toQt(size.label)), most_(size.points) {
    setCursor(Qt::PointingHandCursor);
    setToolTip(plainToolTip(title + '\n' + tr("Click to see this run in the views.")));
    link_->setAccessibleName(title);
    link_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLook(link_, Look::Link);
    connect(link_, &QPushButton::clicked, this, choose);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(8, 3, 8, 4);
    layout->setVerticalSpacing(1);
    layout->addWidget(link_, 0, 0);
    layout->addWidget(points_, 0, 1);
    layout->addWidget(reason_, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);
  }

  /// Only the size on show gives its reason, so that all of them stay in sight.
  void describe(const exercises::Mark* mark, bool isCurrent, bool isShown) {
    const Look look = mark ? lookOf(mark->outcome) : Look::Card;
    const QString sign = !mark ? "" : look == Look::Good ? "✓ " : look == Look::Bad ? "✗ " : "◐ ";
    const Look wanted = isCurrent ? look : Look::Card;
    if (std::exchange(look_, wanted) != wanted) setLook(this, wanted);
    link_->setText(literalMenuText(sign + label_));
    points_->setText(mark ? pointsText(mark->points) + " / " + pointsText(most_) : "– / " + pointsText(most_));
    const bool explains = mark && (isShown || !mark->run || mark->outcome == exercises::Outcome::Withheld);
    reason_->setVisible(explains);
    if (!explains) return;
    const bool hasRemedy = mark->cause && !mark->cause->remedy.empty();
    reason_->setText(toQt(mark->reason) + (hasRemedy ? '\n' + toQt(mark->cause->remedy) : QString()));
  }

 protected:
  void mousePressEvent(QMouseEvent*) override { link_->click(); }

 private:
  QString label_;
  double most_;
  Look look_ = Look::Plain;
  QPushButton* link_ = new QPushButton;
  QLabel *points_ = makeLabel({}, Look::Muted), *reason_ = makeWrappedLabel({});
};

ExerciseCard::ExerciseCard(ExerciseSession& session)
    : session_(session),
      scroller_(new QScrollArea),
      score_(makeWrappedLabel({}, Look::Strong)),
      check_(new QPushButton) {
  setObjectName("exercise");
  setAttribute(Qt::WA_StyledBackground);
  setLook(this, Look::Card);
  setLook(check_, Look::Primary);
  scroller_->setWidgetResizable(true);
  scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller_->setFocusPolicy(Qt::NoFocus);
  auto* close = new QPushButton(tr("End exercise"));
  setLook(close, Look::Link);

  auto* foot = new QHBoxLayout;
  foot->setContentsMargins(12, 0, 12, 0);
  foot->setSpacing(10);
  foot->addWidget(check_);
  foot->addWidget(score_, 1);
  foot->addWidget(close);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(1, 6, 1, 10);
  column->addWidget(scroller_, 1);
  column->addLayout(foot);

  connect(close, &QPushButton::clicked, &session, &ExerciseSession::close);
  connect(check_, &QPushButton::clicked, this,
          [this] { session_.sizeBeingChecked() ? session_.stop() : session_.check(); });
  connect(&session, &ExerciseSession::opened, this, &ExerciseCard::rebuild);
  connect(&session, &ExerciseSession::changed, this, &ExerciseCard::refresh);
}

QSize ExerciseCard::sizeHint() const { return {static_cast<int>(theme().px(kCardWidth)), 0}; }

void ExerciseCard::rebuild() {
  rows_.clear();
  followed_ = nullptr;
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(12, 4, 12, 6);
  column->setSpacing(4);
  if (const exercises::Exercise* exercise = session_.exercise()) {
    column->addWidget(makeWrappedLabel(exerciseText(exercise->title), Look::Heading));
    for (const std::string& paragraph : exercise->task) {
      QLabel* words = makeWrappedLabel(exerciseText(paragraph));
      words->setTextInteractionFlags(Qt::TextSelectableByMouse);
      column->addWidget(words);
    }
    for (std::size_t index = 0; index < exercise->sizes.size(); ++index) {
      const exercises::Size& size = exercise->sizes[index];
      if (index == 0 || exercise->sizes[index - 1].part != size.part) {
        column->addSpacing(6);
        column->addWidget(makeWrappedLabel(exerciseText(exercise->parts[size.part].title), Look::Strong));
      }
      rows_.push_back(new SizeRow(size, toQt(exercise->titleOf(index)), [this, index] { session_.show(index); }));
      column->addWidget(rows_.back());
    }
  }
  column->addStretch();
  scroller_->setWidget(page);
  refresh();
}

void ExerciseCard::refresh() {
  const exercises::Exercise* exercise = session_.exercise();
  if (!exercise) return;
  const exercises::Marks& marks = session_.marks();
  const std::optional<std::size_t> checking = session_.sizeBeingChecked(), shown = session_.shownSize();
  const bool isCurrent = session_.marksAreCurrent() && !checking;
  for (std::size_t size = 0; size < rows_.size(); ++size) {
    rows_[size]->describe(marks.empty() ? nullptr : &marks[size], isCurrent, shown == size);
  }
  const QString most = pointsText(exercise->points());
  check_->setText(checking ? tr("Stop") : tr("Check"));
  score_->setText(checking        ? tr("Size %1 of %2…").arg(*checking + 1).arg(rows_.size())
                  : marks.empty() ? tr("%1 points").arg(most)
                  : isCurrent     ? tr("%1 of %2 points").arg(pointsText(pointsOf(marks)), most)
                                  : tr("Changed since the check"));

  SizeRow* row = shown ? rows_[*shown] : nullptr;
  if (std::exchange(followed_, row) == row || !row) return;
  // Once it has been laid out with its reason.
  QTimer::singleShot(0, row, [this, row] { scroller_->ensureWidgetVisible(row, 0, 8); });
}

QString exerciseText(const std::string& english) { return english.empty() ? QString() : tr(english.c_str()); }

}  // namespace warpglass::gui
