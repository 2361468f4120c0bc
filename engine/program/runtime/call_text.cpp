#include "program/runtime/call_text.h"

#include <cctype>
#include <cstdlib>

#include "core/demangle.h"
#include "core/strings.h"

namespace warpglass::runtime {
namespace {

constexpr std::size_t kMaxCallCharacters = 1000, kMaxPointerNameCharacters = 40;

bool isOfName(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

/// What lies between the commas of a list, up to the bracket that closes it.
std::vector<std::string> itemsOf(std::string_view list, std::string_view opening, std::string_view closing) {
  std::vector<std::string> items;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (opening.find(list[at]) != std::string_view::npos) ++depth;
    if (closing.find(list[at]) != std::string_view::npos) --depth;
    if (depth >= 0 && (depth > 0 || list[at] != ',')) continue;
    items.emplace_back(trimmed(list.substr(start, at - start)));
    if (depth < 0) return items;
    start = at + 1;
  }
  return {};
}

/// Whether some `name = …;` or `#define name …` has a sizeof.
bool isSetWithSizeof(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::string_view head = text.substr(0, at), rest = text.substr(at + name.size(), kMaxCallCharacters);
    if ((!head.empty() && isOfName(head.back())) || rest.empty() || isOfName(rest.front())) continue;
    if (head.ends_with("define ") && contains(before(rest, "\n"), "sizeof")) return true;
    if (trimmed(rest).starts_with('=') && contains(rest.substr(0, rest.find_first_of(";,")), "sizeof")) return true;
  }
  return false;
}

}  // namespace

std::vector<std::string> argumentsAt(const Sources& sources, const SourceLine& place, std::string_view prefix) {
  const SourceFile* file = sources.fileNamed(place.file);
  if (!file) return {};
  std::string_view text = file->text;
  for (int line = 1; line < place.line && !text.empty(); ++line) text = after(text, "\n");
  const std::string_view line = before(text, "\n");
  const auto callFrom = [&](std::size_t from) {
    for (std::size_t at = line.find(prefix, from); at != std::string_view::npos; at = line.find(prefix, at + 1)) {
      const std::string_view rest = line.substr(at);
      if (trimmed({std::ranges::find_if_not(rest, isOfName), rest.end()}).starts_with('(')) return at;
    }
    return std::string_view::npos;
  };
  const std::size_t at = callFrom(0);
  // Of two such calls on a line, there is no telling which one this was.
  if (at == std::string_view::npos || callFrom(at + 1) != std::string_view::npos) return {};
  return itemsOf(after(text.substr(at, kMaxCallCharacters), "("), "([{", ")]}");
}

std::string pointerNameIn(std::string_view argument) {
  std::string_view name = trimmed(argument.substr(argument.rfind('&') + 1));
  if (name.starts_with('(') && !name.ends_with(')')) name = after(name, ")");
  name = trimmed(before(name.substr(std::min(name.find_first_not_of("( "), name.size())), ")"));
  const auto fits = [](char letter) { return isOfName(letter) || contains(".->[]", {&letter, 1}); };
  const bool plain = !name.empty() && name.size() <= kMaxPointerNameCharacters && std::ranges::all_of(name, fits);
  return plain ? std::string(name) : std::string();
}

bool countsBytes(const Sources& sources, const SourceLine& place, std::string_view expression) {
  if (contains(expression, "sizeof")) return true;
  const SourceFile* file = sources.fileNamed(place.file);
  while (file && !expression.empty()) {
    const std::size_t length = std::ranges::find_if_not(expression, isOfName) - expression.begin();
    const std::string_view name = expression.substr(0, length);
    if (isIdentifier(name) && isSetWithSizeof(file->text, name)) return true;
    expression.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return false;
}

std::vector<std::string> parameterTypesOf(const std::string& loweredName) {
  const std::string whole = demangled(loweredName);
  const std::string_view parameters = std::string_view(whole).substr(plainName(loweredName).size());
  return parameters.empty() ? std::vector<std::string>() : itemsOf(parameters.substr(1), "(<[{", ")>]}");
}

}  // namespace warpglass::runtime
