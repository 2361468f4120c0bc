#include "lessons/entries.h"

#include <sstream>

#include "warpglass/plain_text.h"
#include "warpglass/text.h"

namespace warpglass::lessons {

EntryReader::EntryReader(std::string_view text) : isText_(text.find('\0') == std::string_view::npos) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::istringstream stream{std::string(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0))};
  for (std::string line; std::getline(stream, line);) lines_.push_back(line.erase(line.find_last_not_of('\r') + 1));
}

std::optional<Entry> EntryReader::next() {
  constexpr std::string_view kTitleMark = "# ", kHeadingMark = "## ";
  if (!isText_) throw Refusal(say("This is not UTF-8 text. Save it as UTF-8."));
  while (more()) {
    const std::string_view text = trimmed(lines_[line_++]);
    const auto heading = [&](Entry::Kind kind, std::string_view mark) {
      return Entry{kind, "", std::string(trimmed(text.substr(mark.size()))), line_, line_};
    };
    if (text.starts_with(kTitleMark)) return heading(Entry::Kind::Title, kTitleMark);
    if (text.starts_with(kHeadingMark)) return heading(Entry::Kind::Heading, kHeadingMark);
    if (text.starts_with(kFence)) return readBlock(text);
    if (!text.empty() && !text.starts_with("//")) return readSetting(text);
  }
  return std::nullopt;
}

std::string EntryReader::textOf(const Entry& entry) const {
  std::string text;
  for (int line = entry.line; line <= entry.lastLine; ++line) text += lines_[line - 1] + '\n';
  return text;
}

Entry EntryReader::readBlock(std::string_view start) {
  const std::string_view fence = start.substr(0, start.find_first_not_of('`'));
  Entry block{.kind = Entry::Kind::Block, .name = std::string(start.substr(fence.size())), .line = line_};
  while (more()) {
    const std::string& text = lines_[line_++];
    block.lastLine = line_;
    if (trimmed(text) == fence) return block;
    // Or else a solution might be handed out as part of the block before it.
    if (text.starts_with(fence) && text.find('`', fence.size()) == std::string::npos) break;
    block.text += text + '\n';
  }
  line_ = block.line;
  throw Refusal(say("This kernel has no closing %1.", fence));
}

Entry EntryReader::readSetting(std::string_view start) {
  const std::size_t colon = std::min(start.find(':'), start.size());
  Entry setting{Entry::Kind::Setting, std::string(trimmed(start.substr(0, colon))),
                std::string(trimmed(start.substr(std::min(colon + 1, start.size())))), line_};
  while (more() && lines_[line_].find_first_of(" \t") == 0 && !trimmed(lines_[line_]).empty() &&
         !trimmed(lines_[line_]).starts_with(kFence)) {
    setting.text.append(" ").append(trimmed(lines_[line_++]));
  }
  setting.lastLine = line_;
  return setting;
}

}  // namespace warpglass::lessons
