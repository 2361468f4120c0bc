// A program's options as data, and their parser.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace warpglass::options {

using Arguments = std::vector<std::string>;

struct Option {
  std::string name;       ///< "--set"; without dashes, a positional argument.
  std::string valueName;  ///< "KEY=VALUE"; empty for a flag. A positional "FILE…" takes all that are left.
  std::string help;
  /// Called for each time that the option is given. May throw Refusal.
  std::function<void(const std::string& value)> take;
};

/// Options that set a variable, which must outlive them.
Option flag(std::string name, std::string help, bool& given);
Option text(std::string name, std::string valueName, std::string help, std::string& value);

struct Group {
  std::string title;
  std::vector<Option> options;
};

struct Syntax {
  std::string program;  ///< "warpglass-cli run"
  std::string summary;
  std::vector<Group> groups;
  std::string footer;
  Arguments* afterDashes = nullptr;  ///< Where to put all that follows "--", if that is taken.
};

/// Hands each argument to its option. With --help or --version, gives the text to print instead. Throws Refusal.
[[nodiscard]] std::optional<std::string> parse(const Syntax& syntax, const Arguments& arguments);

/// For a command that takes only some of a set of options.
void dropOptions(std::vector<Group>& groups, const std::vector<std::string>& names);

/// The two sides of NAME=VALUE. Throws a Refusal that names `option` and shows `form`.
std::pair<std::string, std::string> splitAssignment(const std::string& option, const std::string& form,
                                                    const std::string& given);

}  // namespace warpglass::options
