#include "warpglass/command.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "warpglass/outputs.h"
#include "warpglass/plain_text.h"

namespace warpglass {
namespace {

std::string shellQuoted(const std::string& word) {
  const auto isPlain = [](unsigned char c) {
    return std::isalnum(c) || std::string_view("_-+=.,:/@%").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return word;
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + '\'';
}

std::string commaSeparated(const Dim3& extent) {
  if (extent.z != 1) return fmt::format("{},{},{}", extent.x, extent.y, extent.z);
  return extent.y != 1 ? fmt::format("{},{}", extent.x, extent.y) : fmt::format("{}", extent.x);
}

struct ArgumentList {
  std::vector<std::string> words;

  template <class T>
  void add(const char* option, const T& value) {
    words.insert(words.end(), {option, fmt::format("{}", value)});
  }
  void assign(const char* option, const std::string& name, const std::string& value) {
    add(option, name + '=' + value);
  }
  void addFills(const char* option, const std::map<std::string, Fill>& fills) {
    for (const auto& [name, fill] : fills) assign(option, name, formatFill(fill));
  }
};

void addKernel(ArgumentList& list, const UserKernel& kernel) {
  list.add("--kernel", kernel.source.fileName.empty() ? "kernel.cu" : kernel.source.fileName);
  if (!kernel.source.entry.empty()) list.add("--entry", kernel.source.entry);
  for (const auto& [name, value] : kernel.source.defines) list.assign("--define", name, value);
  for (const std::string& folder : kernel.source.includeFolders) list.add("-I", folder);
  for (const Binding& buffer : kernel.buffers) list.assign("--buffer", buffer.name, buffer.spec);
  for (const Binding& argument : kernel.arguments) list.assign("--arg", argument.name, argument.spec);
  list.addFills("--symbol", kernel.symbols);
  list.addFills("--expect", kernel.expected);
  if (kernel.compareWithSimulator) list.words.emplace_back("--expect-simulator");
  if (!kernel.fuseMultiplyAdd) list.add("--fmad", "false");
  if (kernel.insist) list.words.emplace_back("--insist");
}

void addProgram(ArgumentList& list, const UserProgram& program) {
  if (!program.executable.empty()) list.words.push_back(program.executable);
  for (const SourceFile& file : program.files) {
    // Headers are found again, but a confined program has only the data that is named.
    const bool isNamed = isCompiledFile(file.name) || (program.confined && typeByName(file.name) != FileType::Source);
    if (program.executable.empty() && isNamed) list.words.push_back(file.name);
  }
  for (const std::string& folder : program.includeFolders) list.add("-I", folder);
  for (const auto& [name, value] : program.defines) list.assign("-D", name, value);
  for (const std::string& library : program.libraries) list.add("-l", library);
  for (const std::string& option : program.nvccOptions) list.words.push_back("--nvcc=" + option);
  if (program.limitSeconds) list.add("--time-limit", *program.limitSeconds);
  if (program.confined) list.words.emplace_back("--confined");
}

void addRunSettings(ArgumentList& list, const Experiment& experiment) {
  const Experiment usual;
  if (experiment.seed != usual.seed) list.add("--seed", experiment.seed);
  if (experiment.device.kind != usual.device.kind) list.add("--device", formatDeviceChoice(experiment.device));
  if (!experiment.device.card.empty()) list.add("--card", experiment.device.card);
  if (experiment.inspect != usual.inspect) list.add("--inspect", nameOf(experiment.inspect));
  if (experiment.samples) list.add("--samples", *experiment.samples);
  if (experiment.warmup) list.add("--warmup", *experiment.warmup);
  if (experiment.cache != usual.cache) list.add("--cache", nameOf(experiment.cache));
  if (experiment.tolerance) list.add("--tolerance", *experiment.tolerance);
  if (experiment.timeoutSeconds != usual.timeoutSeconds) list.add("--timeout", experiment.timeoutSeconds);
}

}  // namespace

std::vector<std::string> splitCommand(std::string_view command) {
  std::vector<std::string> words;
  bool inWord = false;
  char quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char c = command[i], next = i + 1 < command.size() ? command[i + 1] : '\0';
    if (!quote && std::isspace(static_cast<unsigned char>(c))) {
      inWord = false;
    } else if (c == '\\' && next == '\n' && quote != '\'') {
      ++i;
    } else {
      if (!std::exchange(inWord, true)) words.emplace_back();
      if (c == '\\' && next &&
          (!quote || (quote == '"' && std::string_view("\"\\$`").find(next) != std::string::npos))) {
        words.back() += command[++i];
      } else if (quote ? c == quote : c == '\'' || c == '"') {
        quote = quote ? '\0' : c;
      } else {
        words.back() += c;
      }
    }
  }
  if (quote) throw Refusal(say("This command opens a quote and never closes it: %1", command));
  return words;
}

std::string joinCommand(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command.append(command.empty() ? "" : " ").append(shellQuoted(word));
  return command;
}

Dim3 parseExtent(const std::string& option, const std::string& given) {
  Dim3 extent;
  std::string_view rest = given;
  for (int axis = 0; axis < 3; ++axis) {
    const std::size_t end = rest.find_first_of(",x");
    const Value size = parseValue(rest.substr(0, end));
    if (!std::holds_alternative<std::int64_t>(size)) break;
    extent[axis] = std::get<std::int64_t>(size);
    if (end == std::string_view::npos) return extent;
    rest.remove_prefix(end + 1);
  }
  throw Refusal(say("%1 takes one to three whole numbers, such as 16,16, not “%2”.", option, given));
}

std::vector<std::string> argumentsOf(const Experiment& experiment) {
  ArgumentList list;
  if (!experiment.operation.empty()) list.words.push_back(experiment.operation);
  if (!experiment.implementation.empty()) list.add("--impl", experiment.implementation);
  for (const auto& [name, value] : experiment.parameters) list.assign("--set", name, formatValue(value));
  if (experiment.is<UserKernel>()) addKernel(list, experiment.kernel());
  if (experiment.grid) list.add("--grid", commaSeparated(*experiment.grid));
  if (experiment.block) list.add("--block", commaSeparated(*experiment.block));
  if (experiment.sharedBytes) list.add("--shared", *experiment.sharedBytes);
  list.addFills("--input", experiment.inputs);
  if (experiment.is<UserProgram>()) addProgram(list, experiment.program());
  addRunSettings(list, experiment);
  if (experiment.is<UserProgram>() && !experiment.program().arguments.empty()) {
    list.words.emplace_back("--");
    std::ranges::copy(experiment.program().arguments, std::back_inserter(list.words));
  }
  return list.words;
}

std::string formatCommand(const Experiment& experiment, const std::string& remoteCommand) {
  constexpr std::size_t kMostPipedBytes = 4096;
  std::vector<std::string> words{"warpglass-cli", experiment.is<UserProgram>() ? "exec" : "run"};
  std::ranges::move(argumentsOf(experiment), std::back_inserter(words));
  const auto addOption = [&words](const char* option, const std::string& value) {
    words.insert(std::ranges::find(words, "--"), {option, value});
  };
  if (!remoteCommand.empty()) addOption("--remote", remoteCommand);

  const std::string_view input = experiment.is<UserProgram>() ? experiment.program().input : std::string_view();
  if (input.empty()) return joinCommand(words);
  if (input.size() <= kMostPipedBytes && printable(input) == input) {
    return joinCommand({"printf", "%s", std::string(input)}) + " | " + joinCommand(words);
  }
  addOption("--stdin", "FILE");
  return joinCommand(words);
}

}  // namespace warpglass
