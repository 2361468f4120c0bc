#include "gui/window_driver.h"

#include <QtTest/qtestsystem.h>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QSettings>
#include <iostream>

#include "warpglass/remote.h"

namespace warpglass::testing {
namespace {

constexpr int kPatienceMs = 120'000;

void startApplication() {
  if (QApplication::instance()) return;
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
    if (!message.startsWith("This plugin does not support")) std::cerr << message.toStdString() << '\n';
  });
  static int count = 1;
  static std::string name = "warpglass";
  static char* words = name.data();
  // It is never destroyed, because Qt's own statics may be gone by then.
  [[maybe_unused]] static const auto* application = new QApplication(count, &words);
  gui::setUpApplication();
}

QString plainLabel(QString text) { return text.remove("▶ ").replace("&&", "\1").remove('&').replace("\1", "&"); }

[[noreturn]] void cannot(const char* what, const QString& name) {
  throw std::runtime_error(std::string(what) + ": " + name.toStdString());
}

}  // namespace

int pixelsOf(const QImage& image, const QColor& colour) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == colour.rgba();
  }
  return count;
}

double inkedShare(const QImage& image) {
  return image.isNull() ? 0 : 1 - double(pixelsOf(image, image.pixelColor(0, 0))) / (image.width() * image.height());
}

WindowDriver::WindowDriver() {
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, pathOf("settings"));
  qputenv("XDG_DATA_HOME", pathOf("data").toUtf8());
  startApplication();
  restart();
}

WindowDriver::~WindowDriver() = default;

void WindowDriver::restart() {
  // So that it ends before any static does: the thread that writes to its child uses some.
  thread_local const std::shared_ptr<Engine> engine = makeEngine();
  window_.reset();
  workspace_.reset();
  if (gui::theme().dark || gui::theme().scale != 1) gui::setTheme(gui::Theme::make(false));
  extensions_ = gui::makeExtensions();
  workspace_ = std::make_unique<gui::Workspace>(engine);
  window_ = std::make_unique<gui::MainWindow>(*workspace_, extensions_);
  window_->setWindowState(Qt::WindowNoState);
  window_->resize(1366, 768);
  window_->show();
  window_->activateWindow();
  settle();
}

void WindowDriver::attend() {
  for (const auto& extension : extensions_) extension->attend();
}

void WindowDriver::waitUntil(const std::function<bool()>& done) {
  if (!QTest::qWaitFor(done, kPatienceMs)) throw std::runtime_error("What the test waits for did not happen.");
}

const Result& WindowDriver::run(const Experiment& experiment) {
  workspace_->setExperiment(experiment);
  click("Run");
  settle();
  if (const Refusal* why = workspace_->refusal()) throw Refusal(*why);
  if (!workspace_->resultIsCurrent()) throw std::runtime_error("Nothing ran. The window says:\n" + visibleText());
  return *workspace_->result();
}

gui::View& WindowDriver::view(const QString& name) {
  gui::View* found = window_->desk().find(name);
  if (!found) cannot("There is no such view", name);
  window_->desk().reveal(found);
  settle();
  return *found;
}

QWidget& WindowDriver::findWidget(const QMetaObject& type, const QString& name, QWidget* within) {
  for (QWidget* widget : (within ? within : window_.get())->findChildren<QWidget*>()) {
    if (!widget->isVisible() || !type.cast(widget)) continue;
    const auto* button = qobject_cast<QAbstractButton*>(widget);
    if (widget->objectName() == name || widget->accessibleName() == name ||
        (button && plainLabel(button->text()) == name)) {
      return *widget;
    }
  }
  cannot("No such widget is showing", name);
}

std::string WindowDriver::visibleText(QWidget* within) {
  QStringList lines;
  for (const QWidget* widget : (within ? within : window_.get())->findChildren<QWidget*>()) {
    if (!widget->isVisible()) continue;
    if (const auto* label = qobject_cast<const QLabel*>(widget)) lines << label->text();
    if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) lines << plainLabel(button->text());
  }
  return lines.join('\n').toStdString();
}

void WindowDriver::click(const QString& button, QWidget* within) {
  auto& target = find<QAbstractButton>(button, within);
  if (!target.isEnabled()) cannot("This button is disabled", button);
  // Near its left end, where a check box has its box.
  QTest::mouseClick(&target, Qt::LeftButton, {}, QPoint(6, target.height() / 2));
}

void WindowDriver::type(const QString& field, const QString& text, QWidget* within) {
  QWidget& target = find(field, within);
  if (!target.isEnabled()) cannot("This field is disabled", field);
  target.setFocus();
  QTest::keyClick(&target, Qt::Key_A, Qt::ControlModifier);
  text.isEmpty() ? QTest::keyClick(&target, Qt::Key_Delete) : QTest::keyClicks(&target, text);
}

void WindowDriver::choose(const QString& list, const QString& start, QWidget* within) {
  auto& target = find<QComboBox>(list, within);
  const int exact = target.findText(start), index = exact >= 0 ? exact : target.findText(start, Qt::MatchStartsWith);
  if (!(target.model()->flags(target.model()->index(index, 0)) & Qt::ItemIsEnabled)) {
    cannot("The list does not offer", start);
  }
  target.setCurrentIndex(index);
  emit target.activated(index);
}

void WindowDriver::press(QKeyCombination keys) {
  QWidget* focused = QApplication::focusWidget();
  QTest::keyClick(focused ? focused : window_.get(), keys.key(), keys.keyboardModifiers());
}

void WindowDriver::trigger(const QString& entry) {
  for (QMenu* menu : window_->findChildren<QMenu*>()) {
    for (QAction* action : menu->actions()) {
      if (plainLabel(action->text()) == entry && action->isEnabled()) return action->trigger();
    }
  }
  cannot("No menu offers", entry);
}

}  // namespace warpglass::testing
