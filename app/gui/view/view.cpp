#include "view/view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>

#include "view/style_sheet.h"

namespace warpglass::gui {
namespace {

/// A label that is hidden whenever its control is.
class ControlLabel : public QLabel {
 public:
  ControlLabel(const QString& text, QWidget* control) : QLabel(text) {
    setLook(this, Look::Muted);
    setBuddy(control);
    control->setAccessibleName(text);
    control->installEventFilter(this);
    if (control->isHidden() && control->testAttribute(Qt::WA_WState_ExplicitShowHide)) hide();
  }

 protected:
  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() == QEvent::HideToParent) hide();
    if (event->type() == QEvent::ShowToParent) show();
    return false;
  }
};

}  // namespace

QString seriesName(const FigureSettings& settings, const QString& series) {
  const auto renamed = settings.seriesNames.find(series.toStdString());
  return renamed == settings.seriesNames.end() ? series : toQt(renamed->second);
}

View::View(Workspace& workspace, const QString& name, QString title, Pane pane)
    : workspace_(workspace),
      title_(std::move(title)),
      pane_(pane),
      body_(new QWidget),
      bodyLayout_(new QVBoxLayout(body_)),
      controls_(new QHBoxLayout),
      placeholder_(makeLabel({}, Look::Muted)) {
  setObjectName(name);
  setAccessibleName(title_);
  controls_->setSpacing(6);
  controls_->addStretch();
  bodyLayout_->setContentsMargins({});
  bodyLayout_->setSpacing(0);
  bodyLayout_->addLayout(controls_);
  placeholder_->setAlignment(Qt::AlignCenter);
  placeholder_->setWordWrap(true);
  placeholder_->setMargin(24);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(body_);
  layout->addWidget(placeholder_);
  placeholder_->hide();
  connect(&themeSignals(), &ThemeSignals::changed, this, &View::invalidate);
}

QString View::tabText() const { return badge_.isEmpty() ? title_ : QString("%1 (%2)").arg(title_, badge_); }

QString View::placeholder() const { return placeholder_->text(); }

void View::paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) {
  paintTable(painter, rect, table());
}

QString View::figureCaption() const { return workspace_.result() ? captionOf(*workspace_.result()) : QString(); }

void View::refreshOn(std::initializer_list<void (Workspace::*)()> changes) {
  for (const auto change : changes) connect(&workspace_, change, this, &View::invalidate);
}

void View::invalidate() {
  outdated_ = true;
  if (!isVisible() || std::exchange(refreshQueued_, true)) return;
  workspace_.link().defer(this, [this] {
    refreshQueued_ = outdated_ = false;
    refresh();
    update();
  });
}

void View::showEvent(QShowEvent*) {
  if (outdated_) invalidate();
}

void View::setContent(QWidget* content) { bodyLayout_->addWidget(content, 1); }

void View::addControl(QWidget* control, const QString& label) {
  controls_->setContentsMargins(10, 6, 10, 0);
  if (!label.isEmpty()) controls_->insertWidget(controls_->count() - 1, new ControlLabel(label, control));
  controls_->insertWidget(controls_->count() - 1, control);
}

void View::setPlaceholder(const QString& sentence) {
  placeholder_->setText(sentence);
  placeholder_->setVisible(!sentence.isEmpty());
  body_->setVisible(sentence.isEmpty());
}

const Result* View::resultOrPlaceholder() {
  const Result* result = workspace_.result();
  setPlaceholder(result ? QString() : tr("Press Run to see this."));
  return result;
}

void View::setBadge(const QString& badge) {
  if (std::exchange(badge_, badge) != badge) emit tabChanged();
}

void View::setRelevant(bool relevant) {
  if (std::exchange(relevant_, relevant) != relevant) emit tabChanged();
}

void View::setTitle(const QString& title) {
  if (std::exchange(title_, title) != title) emit tabChanged();
}

void View::showOnlyFor(Audience audience) {
  const auto follow = [this, audience] {
    setRelevant(workspace_.experiment().is<UserProgram>() == (audience == Audience::Programs));
  };
  connect(&workspace_, &Workspace::experimentChanged, this, follow);
  follow();
}

QRectF Picture::paintedRect() const { return QRectF(rect()).adjusted(10, 8, -10, -6); }

bool Picture::event(QEvent* event) {
  const auto position = [event] { return static_cast<QMouseEvent*>(event)->position(); };
  const QEvent::Type type = event->type();
  if (type == QEvent::Show && onHover) setMouseTracking(true);
  if (type == QEvent::MouseMove && onHover) onHover(position());
  if (type == QEvent::Leave && onHover) onHover(std::nullopt);
  if (type == QEvent::MouseButtonPress && onClick && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton) {
    onClick(position());
    return true;
  }
  if (type == QEvent::KeyPress && onKey && onKey(static_cast<QKeyEvent*>(event)->key())) return true;
  return QWidget::event(event);
}

void Picture::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  paint_(painter, paintedRect());
}

}  // namespace warpglass::gui
