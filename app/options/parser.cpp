#include "options/parser.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "warpglass/text.h"

namespace warpglass::options {
namespace {

constexpr std::size_t kHelpColumn = 28;

void declare(CLI::App& app, const Group& group, const Option& option) {
  if (option.valueName.empty()) {
    app.add_flag_callback(option.name, [&] { option.take({}); }, option.help)->group(group.title);
    return;
  }
  const auto takeAll = [&](const CLI::results_t& values) {
    for (const std::string& value : values) option.take(value);
    return true;
  };
  CLI::Option* declared = app.add_option(option.name, takeAll, option.help)->option_text(option.valueName);
  if (!declared->get_positional()) declared->take_all()->group(group.title);
  if (declared->get_positional() && option.valueName.ends_with("…")) declared->expected(0, -1)->allow_extra_args();
}

}  // namespace

Option flag(std::string name, std::string help, bool& given) {
  return {std::move(name), "", std::move(help), [&given](const std::string&) { given = true; }};
}

Option text(std::string name, std::string valueName, std::string help, std::string& value) {
  return {std::move(name), std::move(valueName), std::move(help),
          [&value](const std::string& given) { value = given; }};
}

std::optional<std::string> parse(const Syntax& syntax, const Arguments& arguments) {
  CLI::App app(syntax.summary, syntax.program);
  app.footer(syntax.footer)->allow_extras()->get_formatter()->column_width(kHelpColumn);
  app.set_version_flag("--version", "Warpglass " WARPGLASS_VERSION);
  for (const Group& group : syntax.groups) {
    for (const Option& option : group.options) declare(app, group, option);
  }
  const auto dashes = syntax.afterDashes ? std::ranges::find(arguments, "--") : arguments.end();
  if (dashes != arguments.end()) syntax.afterDashes->assign(dashes + 1, arguments.end());
  try {
    app.parse(Arguments(std::make_reverse_iterator(dashes), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    return app.help();
  } catch (const CLI::CallForVersion& version) {
    return std::string(version.what()) + '\n';
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string_view message = error.what();
    throw Refusal(say("%1 needs a value. See %2 --help.", message.substr(0, message.find(':')), syntax.program));
  } catch (const CLI::ParseError& error) {
    throw Refusal(say("%1. See %2 --help.", error.what(), syntax.program));
  }
  if (const Arguments extras = app.remaining(); !extras.empty()) {
    throw Refusal(say("%1 does not take “%2”. See %1 --help.", syntax.program, extras.front()));
  }
  return std::nullopt;
}

void dropOptions(std::vector<Group>& groups, const std::vector<std::string>& names) {
  for (Group& group : groups) {
    std::erase_if(group.options, [&](const Option& option) { return std::ranges::count(names, option.name) > 0; });
  }
}

std::pair<std::string, std::string> splitAssignment(const std::string& option, const std::string& form,
                                                    const std::string& given) {
  const std::size_t equals = given.find('=');
  if (equals == 0 || equals == std::string::npos) throw Refusal(say("%1 takes %2, not “%3”.", option, form, given));
  return {given.substr(0, equals), given.substr(equals + 1)};
}

}  // namespace warpglass::options
