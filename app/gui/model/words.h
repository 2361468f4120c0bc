// Words and numbers as the window shows them.
#pragma once

#include <QStringList>
#include <cstdint>
#include <string>
#include <string_view>

#include "warpglass/text.h"

namespace warpglass {
struct Experiment;
struct ProgramRun;
struct Result;
}  // namespace warpglass

namespace warpglass::gui {

/// For use outside a QObject. Sentences are looked up by their English alone, so no class needs Q_OBJECT for `tr`.
QString tr(const char* english);

QString toQt(const Text& text);  ///< Translated.
inline QString toQt(std::string_view text) { return QString::fromUtf8(text); }

QString axisText(const std::string& name);  ///< A tensor's axis: "row" is translated, "n" is not.
QString countText(std::int64_t count);      ///< "2,800"
QString durationText(double microseconds);  ///< "4.1 µs"

/// Rich text that shows `plain` as it is. Tool tips guess their format, so every computed one goes through this.
QString plainToolTip(const QString& plain);
/// The same for a menu, a tab or a button, where an ampersand would mark a shortcut.
QString literalMenuText(QString plain);

QString kernelName(const Experiment& experiment);   ///< "naive", "naive (edited)", or the user's kernel or program.
QString problemText(const Experiment& experiment);  ///< "matmul, m=40, n=70, k=32, dtype=f32"
QString sizesText(const Experiment& experiment);    ///< "m=40, n=70, k=32"
/// The settings in which it differs from another run of its operation: "layout=nhwc", "block=32x8".
QStringList settingsUnlike(const Experiment& experiment, const Experiment& other);
QString launchesText(const ProgramRun& run);  ///< "3 launches"
/// The experiment, its launch and its device in one line, for a figure's caption.
QString captionOf(const Result& result);

}  // namespace warpglass::gui
