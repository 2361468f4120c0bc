// A student's marks as one page of HTML.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "cli/marks_formats.h"
#include "warpglass/outputs.h"
#include "warpglass/plain_text.h"
#include "warpglass/program.h"

namespace warpglass::cli {
namespace {

constexpr std::string_view kPageStyle = R"(
body { font: 16px/1.45 system-ui, sans-serif; color: #1c2330; max-width: 54rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { font-size: 1.15rem; margin: 1.6rem 0 .5rem; }
.score { font-size: 1.3rem; margin-top: .2rem; } .points { float: right; } .muted { color: #566072; }
section { border-left: 4px solid #b42318; background: #fef3f2; padding: .5rem .8rem; margin: .4rem 0; }
section.pass { border-color: #067647; background: #ecfdf3; } section p { margin: .3rem 0; overflow-wrap: anywhere; }
pre { background: #f4f5f7; padding: .6rem; overflow-x: auto; font-size: 14px; } section pre { background: white; }
mark { background: #fecdca; } svg { display: block; margin-top: .4rem; }
)";

std::string html(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("<>&\"'").find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return escaped;
}

/// They differ in lightness too.
std::string_view colourOf(ErrorLevel error) {
  if (error == level::kNoElement) return "none";
  return error == level::kUnwritten ? "#344054" : error > level::kAtTolerance ? "#f04438" : "#abefc6";
}

std::string pictureOf(const Check& check) {
  constexpr int kLongestSide = 288, kLargestCell = 18;
  const ErrorMap& map = check.overview;
  const int cell = std::clamp(kLongestSide / std::max({map.width, map.height, 1}), 1, kLargestCell);
  std::string svg = fmt::format(
      R"(<svg role="img" aria-label="Wrong elements" width="{}" height="{}" viewBox="0 0 {} {}" shape-rendering="crispEdges">)",
      cell * map.width, cell * map.height, map.width, map.height);
  for (int row = 0; row < map.height; ++row) {
    const auto colourAt = [&](int column) { return colourOf(map.levels[row * map.width + column]); };
    for (int left = 0, right = 0; left < map.width; left = right) {
      while (right < map.width && colourAt(right) == colourAt(left)) ++right;
      svg += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="1" fill="{}"/>)", left, row, right - left,
                         colourAt(left));
    }
  }
  const auto key = [](ErrorLevel error) { return fmt::format("<span style=\"color:{}\">■</span>", colourOf(error)); };
  return svg + fmt::format("</svg><p class=muted>{}, row by row: {} right, {} wrong, {} never written</p>",
                           html(check.tensor), key(level::kExact), key(level::kFarOut), key(level::kUnwritten));
}

std::string evidenceOf(const Result& run) {
  constexpr std::size_t kMostPrintedBytes = 2000;
  std::string evidence;
  if (const Check* check = run.check(); check && check->mismatches > 0) evidence += pictureOf(*check);
  const std::string printed = run.program ? run.program->output + run.program->errors : run.printed;
  if (printed.empty()) return evidence;
  return evidence + fmt::format("<p class=muted>It printed:</p><pre>{}{}</pre>",
                                html(printed.substr(0, kMostPrintedBytes)),
                                printed.size() > kMostPrintedBytes ? "…" : "");
}

std::string sectionOf(const exercises::Size& size, const exercises::Mark& mark) {
  const bool passes = mark.outcome == exercises::Outcome::Pass;
  std::string section = fmt::format(
      "<section class={}><span class=points>{} of {}</span><b>{} {}</b><p>{}</p>", nameOf(mark.outcome),
      exercises::formatPoints(mark.points), exercises::formatPoints(size.points), passes ? "✓" : "✗",
      html(size.label.empty() ? nameOf(mark.outcome) : size.label), html(placeOf(mark) + mark.reason.english()));
  if (const Text remedy = remedyOf(mark); !remedy.empty()) section += fmt::format("<p>{}</p>", html(remedy.english()));
  if (mark.outcome == exercises::Outcome::Fail) section += evidenceOf(*mark.run);
  return section + "</section>\n";
}

/// By its text, since a file may have run under the starter's name.
std::set<int> linesBlamedIn(const SourceFile& file, const exercises::Marks& marks) {
  std::set<int> lines;
  for (const exercises::Mark& mark : marks) {
    if (!mark.cause) continue;
    const Experiment& ran = mark.run->experiment;
    const auto isThisFile = [&](const std::string& name) {
      if (ran.is<UserProgram>()) return std::ranges::count(ran.program().files, SourceFile{name, file.text}) > 0;
      return name.empty() && ran.kernel().source.text == file.text;
    };
    if (isThisFile(mark.cause->file)) lines.insert(mark.cause->line);
    if (isThisFile(mark.cause->otherFile)) lines.insert(mark.cause->otherLine);
  }
  return lines;
}

std::string listingOf(const SourceFile& file, const std::set<int>& blamed) {
  std::string listing = fmt::format("<h2>{}</h2><pre>", html(file.name));
  std::istringstream lines(file.text);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    const std::string code = blamed.contains(++number) ? "<mark>" + html(line) + "</mark>" : html(line);
    listing += fmt::format("<span class=muted>{:>4}</span>  {}\n", number, code);
  }
  return listing + "</pre>\n";
}

}  // namespace

std::string formatFeedbackPage(const MarkedWork& work) {
  const auto& [exercise, student, marks] = work;
  std::string page = fmt::format(
      "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8><meta name=generator content={0}>\n"
      "<meta name=viewport content=\"width=device-width\"><title>{1}: {2}</title><style>{3}</style>\n"
      "<h1>{1}</h1><p class=score>{2}: <b>{4}</b></p>\n",
      kMarkingSignature, html(exercise.title), html(student.name), kPageStyle, work.score());
  for (std::size_t index = 0; index < marks.size(); ++index) {
    const exercises::Size& size = exercise.sizes[index];
    if (index == 0 || exercise.sizes[index - 1].part != size.part) {
      page += fmt::format("<h2>{}</h2>\n", html(exercise.parts[size.part].title));
    }
    page += sectionOf(size, marks[index]);
  }
  for (const SourceFile& file : student.files) page += listingOf(file, linesBlamedIn(file, marks));
  return page + "</html>\n";
}

}  // namespace warpglass::cli
