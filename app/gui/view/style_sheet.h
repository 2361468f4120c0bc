// How Qt's own widgets look under a theme.
#pragma once

#include <QString>

class QLabel;
class QWidget;

namespace warpglass::gui {

struct Theme;
QString styleSheetOf(const Theme& theme);

/// A widget's part in the design. Widgets take one instead of setting colours, and so follow the theme.
enum class Look {
  Plain,
  Muted,
  Section,  ///< A small heading in the form.
  Strong,
  Heading,
  Code,
  Link,     ///< A button that reads as a link.
  Primary,  ///< The one button that matters most.
  Card,
  // Tinted boxes.
  Info,
  Good,
  Warning,
  Bad,
  Estimate,  ///< A time that was not measured.
};
void setLook(QWidget* widget, Look look);

/// A label that never takes its text for markup.
QLabel* makeLabel(const QString& text = {}, Look look = Look::Plain);

}  // namespace warpglass::gui
