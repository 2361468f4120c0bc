#include "program/window_options.h"

#include <algorithm>

#include "export/figure.h"
#include "handout/handout.h"
#include "model/words.h"
#include "warpglass/command.h"

namespace warpglass::gui {
namespace {

constexpr QSize kLeastWindow(800, 500), kMostWindow(7680, 4320);

WindowOptions::Export parseExport(const std::string& given) {
  const auto [view, path] = options::splitAssignment("--export", "VIEW=FILE", given);
  WindowOptions::Export wanted{toQt(view), toQt(path)};
  wanted.type();
  return wanted;
}

QSize parseWindowSize(const std::string& given) {
  const Dim3 size = parseExtent("--size", given);
  if (size.x >= kLeastWindow.width() && size.x <= kMostWindow.width() && size.y >= kLeastWindow.height() &&
      size.y <= kMostWindow.height() && size.z == 1) {
    return {static_cast<int>(size.x), static_cast<int>(size.y)};
  }
  throw Refusal(say("--size takes a width and a height from %1x%2 to %3x%4, not “%5”.", kLeastWindow.width(),
                    kLeastWindow.height(), kMostWindow.width(), kMostWindow.height(), given));
}

bool parseDark(const std::string& given) {
  if (given == "light" || given == "dark") return given == "dark";
  throw Refusal(say("%1 takes one of %2, not “%3”.", "--theme", "light, dark", given));
}

}  // namespace

FileType WindowOptions::Export::type() const {
  const std::optional<Handout::Kind> handout = handoutNamed(view);
  return handout ? typeOfHandout(*handout, path) : formatOf(path);
}

std::vector<options::Group> WindowOptions::groups() {
  const auto figure = [this](const char* name, const char* valueName, const char* help,
                             void (*change)(FigureSettings&, double)) {
    const auto take = [=, this](const std::string& given) {
      bool isNumber = false;
      const double number = toQt(given).toDouble(&isNumber);
      if (*valueName && !(isNumber && std::abs(number) < 1e9)) {
        throw Refusal(say("%1 takes a number, not “%2”.", name, given));
      }
      figureEdits_.emplace_back([=](FigureSettings& settings) { change(settings, number); });
      checkFigureSettings(appliedTo({}));
    };
    return options::Option{name, valueName, help, take};
  };
  return {{"The window",
           {{"--size", "WxH", "Its size in pixels", [this](auto& v) { size = parseWindowSize(v); }},
            {"--theme", "light|dark", "Its colours", [this](auto& v) { dark = parseDark(v); }},
            {"--view", "VIEW", "Bring this view to the front", [this](auto& v) { shownViews << toQt(v); }},
            options::flag("--present", "Large type, and only the one or two views named by --view", present),
            options::flag("--estimate", "Only estimate the time, which is quick at any size", onlyEstimates)}},
          {"Exports",
           {{"--export", "VIEW=FILE",
             "Write a view, or the window, as .png, .svg, .pdf or .csv, and exit. VIEW may also be lesson or notebook, "
             "for a handout as .html or .pdf, or animation, for Stepping as .png",
             [this](auto& v) { exports.push_back(parseExport(v)); }},
            options::flag("--no-answers", "Hand out only a lesson's questions", withoutAnswers),
            figure("--width", "MM", "A figure's width; 160 by default", [](auto& s, double v) { s.widthMm = v; }),
            figure("--height", "MM", "Its height; by default what suits the view",
                   [](auto& s, double v) { s.heightMm = v; }),
            figure("--font-size", "POINTS", "Its type; 9 by default", [](auto& s, double v) { s.fontPoints = v; }),
            figure("--dpi", "N", "A PNG's resolution; 300 by default",
                   [](auto& s, double v) { s.dotsPerInch = static_cast<int>(v); }),
            figure("--no-title", "", "Leave out its title", [](auto& s, double) { s.title = false; }),
            figure("--no-caption", "", "Leave out its caption", [](auto& s, double) { s.caption = false; })}}};
}

FigureSettings WindowOptions::appliedTo(FigureSettings settings) const {
  for (const auto& change : figureEdits_) change(settings);
  return settings;
}

}  // namespace warpglass::gui
