#include "compiler/machine_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "compiler/toolkit.h"
#include "core/disk_cache.h"
#include "core/process.h"
#include "core/strings.h"
#include "core/work_folder.h"

namespace warpglass {
namespace {

constexpr std::size_t kMaxPrintedMachineCode = 256 << 20;

Text remedyForMissing(std::string_view tool) { return say("%1 was not found. %2", tool, howToGetCompiler()); }

/// Gives what the tool prints, or with `writesFile` the file that it is told to write.
std::string runTool(std::string_view tool, std::vector<std::string> arguments, std::string_view input, bool writesFile,
                    const std::stop_token& stop) {
  const auto program = findToolkitProgram(tool);
  if (!program) throw Refusal(remedyForMissing(tool));
  const DiskCache cache = DiskCache::ofUser();
  std::vector<std::string> key = arguments;
  key.insert(key.end(), {identityOf(*program), digestOf(input)});
  if (auto entry = cache.find(key)) return std::move(entry->parts["output"]);

  const WorkFolder folder;
  folder.write("code", input);
  arguments.insert(arguments.begin(), {*program, "code"});
  FinishedProcess done =
      runToEnd({.command = arguments, .folder = folder.path(), .scratch = folder.path()}, stop, kMaxPrintedMachineCode);
  if (!done.ending.succeeded()) {
    throw Refusal(say("%1 failed: %2", tool, trimmed(before(done.output, "\n")).substr(0, 300)));
  }
  if (writesFile) done.output = folder.read(arguments.back());
  cache.store(key, {.parts = {{"output", done.output}}});
  return std::move(done.output);
}

std::uint64_t hexadecimal(std::string_view digits) {
  std::uint64_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
  return number;
}

/// These fields have lain in the upper half of every instruction since Volta.
void readScheduling(std::uint64_t upperHalf, MachineInstruction& instruction) {
  const auto field = [&](int first, int bits) { return static_cast<int>(upperHalf >> first & ((1U << bits) - 1)); };
  const auto board = [&](int first) {
    return field(first, 3) < kScoreboards ? std::optional(field(first, 3)) : std::nullopt;
  };
  instruction.stallCycles = field(41, 4);
  instruction.resultBoard = board(46);
  instruction.operandsBoard = board(49);
  instruction.awaitedBoards = field(52, kScoreboards);
}

/// A function's lines, by its name.
using Sections = std::map<std::string_view, std::vector<std::string_view>>;

Sections sectionsOf(std::string_view printed) {
  Sections sections;
  std::vector<std::string_view>* lines = nullptr;
  for (const std::string_view line : splitAt(printed, '\n')) {
    if (line.starts_with(".text.")) {
      lines = &sections[between(line, ".text.", ":")];
    } else if (lines) {
      lines->push_back(trimmed(line));
    }
  }
  return sections;
}

/// The entry, and the functions of other sections that it names, and those that they name.
std::vector<std::string_view> reachedFrom(std::string_view entry, const Sections& sections) {
  if (!sections.contains(entry)) throw Refusal(say("The machine code has no kernel %1.", entry));
  std::vector<std::string_view> reached{entry};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const std::string_view line : sections.at(reached[next])) {
      const std::string_view name = between(line, "`(", ")");
      if (sections.contains(name) && std::ranges::count(reached, name) == 0) reached.push_back(name);
    }
  }
  return reached;
}

bool isInstruction(std::string_view line) { return line.starts_with("/*") && !line.starts_with("/* "); }

}  // namespace

std::string_view MachineInstruction::opcode() const { return before(isGuarded() ? after(text, " ") : text, " "); }
std::string_view MachineInstruction::mnemonic() const { return before(opcode(), "."); }
std::string_view MachineInstruction::target() const { return between(text, "`(", ")"); }

MachineCode readDisassembly(std::string_view printed, std::string_view entry) {
  const Sections sections = sectionsOf(printed);
  MachineCode code;
  for (const std::string_view function : reachedFrom(entry, sections)) {
    MachineInstruction next{.label = std::string(function), .startsFunction = true};
    for (const std::string_view line : sections.at(function)) {
      if (line.starts_with("//## ")) {
        next.ptxLine = static_cast<int>(leadingNumber(after(line, ", line ")));
      } else if (isInstruction(line)) {
        next.address = static_cast<std::int64_t>(hexadecimal(line.substr(2)));
        next.text = trimmed(between(line, "*/", ";"));
        code.push_back(std::exchange(next, {.ptxLine = next.ptxLine}));
      } else if (line.starts_with("/* 0x") && !code.empty()) {
        readScheduling(hexadecimal(after(line, "0x")), code.back());
      } else if (line.ends_with(':') && !next.startsFunction) {
        next.label = before(line, ":");
        next.startsFunction = !line.starts_with('.');
      }
    }
  }
  return code;
}

Assembly assemblyOf(const CompiledKernel& kernel) {
  return {kernel.ptx,
          {reinterpret_cast<const char*>(kernel.machineCode.data()), kernel.machineCode.size()},
          kernel.loweredName};
}

Assembly assemble(std::string ptx, std::string entry, int computeCapability, const std::stop_token& stop) {
  const std::string architecture = fmt::format("-arch=sm_{}", computeCapability);
  std::string cubin;
  // Starting nvdisasm costs more than many kernels do, so those of a short text are assembled together.
  constexpr std::size_t kLongestWhole = 128 << 10;
  std::vector<std::string> arguments{architecture, "-lineinfo", "-o", "cubin"};
  if (ptx.size() > kLongestWhole) arguments.insert(arguments.begin(), {"--entry", entry});
  try {
    cubin = runTool("ptxas", std::move(arguments), ptx, true, stop);
  } catch (const Refusal&) {  // It may be a part of a program, with names that the other parts define.
    cubin = runTool("ptxas", {architecture, "-lineinfo", "--compile-only", "-o", "cubin"}, ptx, true, stop);
  }
  return {std::move(ptx), std::move(cubin), std::move(entry)};
}

MachineCode disassemble(const Assembly& assembly, const std::stop_token& stop) {
  return readDisassembly(runTool("nvdisasm", {"-c", "-gp", "-hex"}, assembly.cubin, false, stop), assembly.entry);
}

std::vector<int> liveRegisters(const Assembly& assembly, const std::stop_token& stop) {
  const std::string printed = runTool("nvdisasm", {"-c", "-plr", "-lrm", "count"}, assembly.cubin, false, stop);
  const Sections sections = sectionsOf(printed);
  std::vector<int> counts;
  for (const std::string_view function : reachedFrom(assembly.entry, sections)) {
    for (const std::string_view line : sections.at(function)) {
      if (isInstruction(line)) counts.push_back(static_cast<int>(leadingNumber(after(line, "// |"))));
    }
  }
  return counts;
}

Component disassemblerComponent() {
  const bool found = findToolkitProgram("nvdisasm").has_value();
  return {.name = "nvdisasm",
          .found = found,
          .neededFor = say("Estimates and machine code."),
          .remedy = found ? Text() : remedyForMissing("nvdisasm")};
}

}  // namespace warpglass
