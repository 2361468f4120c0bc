// The form that the texts of lessons and exercises share: headings, fenced blocks and "key: value" lines.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpglass::lessons {

constexpr std::string_view kFence = "```";

struct Entry {
  enum class Kind { Title, Heading, Block, Setting };
  Kind kind = Kind::Setting;
  std::string name;  ///< A setting's key, or what follows a block's opening fence.
  std::string text;
  int line = 0, lastLine = 0;  ///< From 1.
};

class EntryReader {
 public:
  /// With or without a byte order mark, and with either line end.
  explicit EntryReader(std::string_view text);

  /// Empty lines and comments are passed over. Throws Refusal.
  std::optional<Entry> next();
  int line() const { return line_; }             ///< The last that was read, or the one to blame for a Refusal.
  std::string textOf(const Entry& entry) const;  ///< As it was written.

 private:
  bool more() const { return line_ < std::ssize(lines_); }
  Entry readBlock(std::string_view start);
  Entry readSetting(std::string_view start);

  std::vector<std::string> lines_;
  int line_ = 0;
  bool isText_;
};

}  // namespace warpglass::lessons
