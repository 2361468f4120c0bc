#include "compiler/source_text.h"

#include <algorithm>
#include <locale>
#include <vector>

#include "core/strings.h"

namespace warpglass {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool isNameLetter(char letter) { return isIdentifier({&letter, 1}) || (letter >= '0' && letter <= '9'); }

/// The length of a backslash that continues its line, with the line's end. Compilers allow blanks between the two.
std::size_t continuationAt(std::string_view text, std::size_t at) {
  if (text[at] != '\\') return 0;
  const std::size_t end = text.find_first_not_of(" \t\r", at + 1);
  return end != kNowhere && text[end] == '\n' ? end + 1 - at : 0;
}

/// Tells code from comments and literals.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {
    while (at_ < text_.size()) scanPiece();
  }

  std::string code;
  std::vector<std::string_view> lineComments;  ///< With the lines that they continue into.

 private:
  void scanPiece() {
    const std::string_view rest = text_.substr(at_);
    if (const std::size_t length = continuationAt(text_, at_)) {
      at_ += length;
    } else if (rest.starts_with("//")) {
      skipLineComment();
    } else if (rest.starts_with("/*")) {
      skipPast("*/", at_ + 2);
      code += ' ';
    } else if (rest.starts_with('"') && code.ends_with('R')) {
      skipPast(std::string(")").append(before(rest.substr(1, 17), "(")).append("\""), at_);
      code += "\"\"";
    } else if (rest.starts_with('"') || (rest.starts_with('\'') && !isInNumber())) {
      skipLiteral();
    } else {
      code += text_[at_++];
    }
  }

  /// As in 1'000.
  bool isInNumber() const {
    const auto start = std::find_if_not(code.rbegin(), code.rend(), isNameLetter);
    if (start == code.rbegin()) return false;
    return (*start.base() >= '0' && *start.base() <= '9') || (start != code.rend() && *start == '\'');
  }

  void skipPast(std::string_view closing, std::size_t from) {
    at_ = std::min(text_.find(closing, from), text_.size()) + closing.size();
  }

  void skipLineComment() {
    const std::size_t start = at_;
    while (at_ < text_.size() && text_[at_] != '\n') at_ += std::max<std::size_t>(continuationAt(text_, at_), 1);
    lineComments.push_back(text_.substr(start, at_ - start));
  }

  void skipLiteral() {
    const char quote = text_[at_++];
    while (at_ < text_.size() && text_[at_] != quote && text_[at_] != '\n') {
      at_ += std::max<std::size_t>(continuationAt(text_, at_), text_[at_] == '\\' ? 2 : 1);
    }
    if (at_ < text_.size() && text_[at_] == quote) ++at_;
    code.append(2, quote);
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

/// Where the whole word next stands.
std::size_t findName(std::string_view code, std::string_view name, std::size_t from = 0) {
  for (std::size_t at = code.find(name, from); at != kNowhere; at = code.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || !isNameLetter(code[at - 1])) && (end == code.size() || !isNameLetter(code[end]))) return at;
  }
  return kNowhere;
}

bool isUtf8(std::string_view text) {
  const auto& decoder = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* bytes = reinterpret_cast<const char8_t*>(text.data());
  std::mbstate_t state{};
  return decoder.length(state, bytes, bytes + text.size(), text.size()) == std::ssize(text);
}

}  // namespace

std::string codeOf(std::string_view text) { return Scanner(text).code; }

bool mentionsName(std::string_view code, std::string_view name) { return findName(code, name) != kNowhere; }

bool testsMacro(std::string_view code, std::string_view name) {
  return std::ranges::any_of(splitAt(code, '\n'), [&](std::string_view line) {
    const std::string_view directive = trimmed(line).starts_with('#') ? trimmed(after(line, "#")) : "";
    return (directive.starts_with("if") || directive.starts_with("elif")) && mentionsName(directive, name);
  });
}

bool declaresMain(std::string_view code) {
  constexpr std::string_view kMain = "main";
  for (std::size_t at = findName(code, kMain); at != kNowhere; at = findName(code, kMain, at + 1)) {
    if (trimmed(code.substr(at + kMain.size())).starts_with('(')) return true;
  }
  return false;
}

bool declaresParameter(std::string_view code, std::string_view name) {
  constexpr std::string_view kGlobal = "__global__";
  for (std::size_t at = findName(code, kGlobal); at != kNowhere; at = findName(code, kGlobal, at + 1)) {
    const std::string_view head = code.substr(at, code.find_first_of("{;", at) - at);
    // Only the last parentheses, since __launch_bounds__ may come before them.
    for (const std::string_view parameter : splitAt(before(head.substr(head.rfind('(') + 1), ")"), ',')) {
      const std::string_view words = trimmed(parameter);
      if (words.size() > name.size() && findName(words, name, words.size() - name.size()) != kNowhere) return true;
    }
  }
  return false;
}

void refuseSwallowedLine(std::string_view fileName, std::string_view text) {
  for (const std::string_view comment : Scanner(text).lineComments) {
    const std::vector<std::string_view> lines = splitAt(comment, '\n');
    for (std::size_t index = 1; index < lines.size(); ++index) {
      const std::string_view words = lines[index - 1].substr(0, lines[index - 1].rfind('\\'));
      const bool endsInHalfACharacter =
          !words.empty() && static_cast<unsigned char>(words.back()) > 127 && !isUtf8(words);
      const std::string_view swallowed = trimmed(lines[index]);
      if (!endsInHalfACharacter || swallowed.empty() || swallowed.starts_with("//")) continue;
      const auto line = std::ranges::count(text.substr(0, &swallowed.front() - &text.front()), '\n');
      throw Refusal(say("%1 is not UTF-8, and to the compiler the comment on its line %2 ends in a backslash, which "
                        "would make line %3 a comment too. Save the file as UTF-8.",
                        fileName.empty() ? say("The text") : verbatim(fileName), line, line + 1),
                    Culprit::Kernel);
    }
  }
}

}  // namespace warpglass
