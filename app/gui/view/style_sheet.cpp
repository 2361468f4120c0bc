#include "view/style_sheet.h"

#include <QFile>
#include <QLabel>
#include <QStyle>
#include <QVariant>
#include <array>
#include <utility>

#include "view/theme.h"

// Resources in a static library are linked only if something names them.
static void linkResources() { Q_INIT_RESOURCE(window); }

namespace warpglass::gui {

QString styleSheetOf(const Theme& theme) {
  linkResources();
  QFile file(":/window/style.qss");
  QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
  const auto pixels = [&theme](Type type) { return QString("%1px").arg(theme.font(type).pixelSize()); };
  const auto edge = [](const QColor& ink, const QColor& wash) { return mix(wash, ink, 0.3).name(); };
  const std::initializer_list<std::pair<const char*, QString>> values{
      {"window", theme.window.name()},
      {"surface", theme.surface.name()},
      {"sunken", theme.sunken.name()},
      {"border", theme.border.name()},
      {"text", theme.text.name()},
      {"muted", theme.mutedText.name()},
      {"accent", theme.accent.name()},
      {"accentWash", theme.accentWash.name()},
      {"accentEdge", edge(theme.accent, theme.accentWash)},
      {"good", theme.good.name()},
      {"goodWash", theme.goodWash.name()},
      {"goodEdge", edge(theme.good, theme.goodWash)},
      {"warning", theme.warning.name()},
      {"warningWash", theme.warningWash.name()},
      {"warningEdge", edge(theme.warning, theme.warningWash)},
      {"bad", theme.bad.name()},
      {"badWash", theme.badWash.name()},
      {"badEdge", edge(theme.bad, theme.badWash)},
      {"estimate", theme.estimate.name()},
      {"estimateWash", theme.estimateWash.name()},
      {"small", pixels(Type::Small)},
      {"tab", pixels(theme.presenting() ? Type::Small : Type::Body)},
      {"heading", pixels(Type::Heading)},
      {"code", pixels(Type::Code)},
      {"codeFamily", theme.font(Type::Code).family()}};
  for (const auto& [name, value] : values) sheet.replace(QString("$(%1)").arg(name), value);
  return sheet;
}

void setLook(QWidget* widget, Look look) {
  constexpr std::array kNames{"plain",   "muted", "section", "strong", "heading", "code", "link",
                              "primary", "card",  "info",    "good",   "warning", "bad",  "estimate"};
  const QString name = kNames.at(static_cast<std::size_t>(look));
  if (widget->property("look") == name) return;
  widget->setProperty("look", name);
  widget->setAttribute(Qt::WA_StyledBackground);
  if (!widget->testAttribute(Qt::WA_WState_Polished)) return;
  for (QWidget* affected : widget->findChildren<QWidget*>() + QWidgetList{widget}) {
    affected->style()->unpolish(affected);
    affected->style()->polish(affected);
    affected->update();
  }
}

QLabel* makeLabel(const QString& text, Look look) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  setLook(label, look);
  return label;
}

}  // namespace warpglass::gui
