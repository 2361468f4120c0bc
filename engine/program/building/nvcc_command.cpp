#include "program/building/nvcc_command.h"

#include <algorithm>

#include "core/strings.h"
#include "warpglass/command.h"
#include "warpglass/files.h"

namespace warpglass::program {
namespace {

struct Spelling {
  std::string_view shortName, longName;
};

/// All whose value may be the next word, which would otherwise be taken for an input.
// clang-format off
constexpr auto kOptionsWithValues = std::to_array<Spelling>({
    {"-o", "--output-file"}, {"-odir", "--output-directory"}, {"-x", "--x"}, {"-optf", "--options-file"},
    {"-arch", "--gpu-architecture"}, {"-code", "--gpu-code"}, {"-gencode", "--generate-code"},
    {"-rdc", "--relocatable-device-code"}, {"-MF", "--dependency-output"}, {"-MT", "--dependency-target-name"},
    {"-include", "--pre-include"}, {"-l", "--library"}, {"-L", "--library-path"}, {"-D", "--define-macro"},
    {"-U", "--undefine-macro"}, {"-I", "--include-path"}, {"-isystem", "--system-include"},
    {"-ccbin", "--compiler-bindir"}, {"-arbin", "--archiver-binary"}, {"-cudart", "--cudart"},
    {"-cudadevrt", "--cudadevrt"}, {"-ldir", "--libdevice-directory"}, {"-target-dir", "--target-directory"},
    {"-opt-info", "--optimization-info"}, {"-O", "--optimize"}, {"-Ofc", "--Ofast-compile"}, {"-dopt", "--dopt"},
    {"-ftemplate-backtrace-limit", "--ftemplate-backtrace-limit"}, {"-ftemplate-depth", "--ftemplate-depth"},
    {"-std", "--std"}, {"-m", "--machine"}, {"-Xcompiler", "--compiler-options"}, {"-Xlinker", "--linker-options"},
    {"-Xarchive", "--archive-options"}, {"-Xptxas", "--ptxas-options"}, {"-Xnvlink", "--nvlink-options"},
    {"-Xfatbin", "--fatbin-options"}, {"-Xcudafe", "--cudafe-options"}, {"-Xcicc", "--cicc-options"},
    {"-static-global-template-stub", "--static-global-template-stub"},
    {"-device-entity-has-hidden-visibility", "--device-entity-has-hidden-visibility"}, {"-t", "--threads"},
    {"-split-compile", "--split-compile"}, {"-split-compile-extended", "--split-compile-extended"},
    {"-fdevice-time-trace", "--fdevice-time-trace"}, {"-keep-dir", "--keep-dir"}, {"-time", "--time"},
    {"-run-args", "--run-args"}, {"-e", "--entries"}, {"-maxrregcount", "--maxrregcount"}, {"-ftz", "--ftz"},
    {"-prec-div", "--prec-div"}, {"-prec-sqrt", "--prec-sqrt"}, {"-fmad", "--fmad"},
    {"-default-stream", "--default-stream"}, {"-Werror", "--Werror"}, {"-diag-error", "--diag-error"},
    {"-diag-suppress", "--diag-suppress"}, {"-diag-warn", "--diag-warn"}, {"-hls", "--host-linker-script"},
    {"-brief-diag", "--brief-diagnostics"}, {"-jtd", "--jump-table-density"},
    {"-device-stack-protector", "--device-stack-protector"}, {"-compress-mode", "--compress-mode"},
    {"-frandom-seed", "--frandom-seed"}, {"-sanitize", "--sanitize"}});

/// Those that we ask about.
constexpr auto kFlags = std::to_array<Spelling>({
    {"-c", "--compile"}, {"-dc", "--device-c"}, {"-dw", "--device-w"}, {"-dlink", "--device-link"},
    {"-link", "--link"}, {"-lib", "--lib"}, {"-run", "--run"}, {"-r", "--relocatable-link"}, {"-cuda", "--cuda"},
    {"-cubin", "--cubin"}, {"-fatbin", "--fatbin"}, {"-ptx", "--ptx"}, {"-optix-ir", "--optix-ir"},
    {"-ltoir", "--ltoir"}, {"-E", "--preprocess"}, {"-M", "--generate-dependencies"},
    {"-MM", "--generate-nonsystem-dependencies"}, {"-MD", "--generate-dependencies-with-compile"},
    {"-MMD", "--generate-nonsystem-dependencies-with-compile"}, {"-MP", "--generate-dependency-targets"},
    {"-G", "--device-debug"}, {"-g", "--debug"}, {"-lineinfo", "--generate-line-info"},
    {"-dlto", "--dlink-time-opt"}, {"-lto", "--lto"}, {"-v", "--verbose"}, {"-dryrun", "--dryrun"},
    {"-keep", "--keep"}, {"-save-temps", "--save-temps"}, {"-clean", "--clean-targets"},
    {"-res-usage", "--resource-usage"}, {"-no-compress", "--no-compress"}, {"-src-in-ptx", "--source-in-ptx"}});
// clang-format on

template <std::size_t kCount>
const Spelling* findSpelling(const std::array<Spelling, kCount>& table, std::string_view name) {
  const auto found = std::ranges::find_if(
      table, [&](const Spelling& spelling) { return name == spelling.shortName || name == spelling.longName; });
  return found == table.end() ? nullptr : &*found;
}

}  // namespace

NvccCommand::NvccCommand(const Words& arguments) { read(arguments, 0); }

void NvccCommand::read(const Words& arguments, int depth) {
  constexpr int kDeepestFile = 15;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (!word->starts_with('-')) {
      inputs_.push_back(*word);
      continue;
    }
    Option option{std::string(before(*word, "=")), std::string(after(*word, "=")), {*word}};
    if (const Spelling* valued = findSpelling(kOptionsWithValues, option.name)) {
      if (option.name == *word && word + 1 != arguments.end()) option.spelling.push_back(option.value = *++word);
      option.name = valued->shortName;
    } else if (const Spelling* flag = findSpelling(kFlags, option.name)) {
      option.name = flag->shortName;
    }
    if (option.name != "-optf" || depth == kDeepestFile) {
      options_.push_back(std::move(option));
      continue;
    }
    for (const std::string_view file : splitAt(option.value, ',')) {
      read(splitCommand(readFile(file, kMaxSourceBytes)), depth + 1);
    }
  }
}

bool NvccCommand::has(Names names) const { return !only(names).options_.empty(); }

std::optional<std::string> NvccCommand::valueOf(std::string_view name) const {
  const NvccCommand given = only({name});
  return given.options_.empty() ? std::nullopt : std::optional(given.options_.back().value);
}

Words NvccCommand::options() const {
  Words words;
  for (const Option& option : options_) words += option.spelling;
  return words;
}

NvccCommand NvccCommand::only(Names names) const {
  NvccCommand rest = *this;
  std::erase_if(rest.options_, [&](const Option& option) { return std::ranges::count(names, option.name) == 0; });
  return rest;
}

NvccCommand NvccCommand::without(Names names) const {
  NvccCommand rest = *this;
  std::erase_if(rest.options_, [&](const Option& option) { return std::ranges::count(names, option.name) > 0; });
  return rest;
}

bool NvccCommand::isCudaFile(const std::string& input) const {
  const std::optional<std::string> language = valueOf("-x");
  return language ? *language == "cu" : input.ends_with(".cu");
}

std::string NvccCommand::architecture() const {
  constexpr std::int64_t kOldest = 75, kNewest = 90;
  std::int64_t best = 0;
  for (const Option& option : only({"-arch", "-gencode"}).options_) {
    if (contains(option.value, "_90a")) return "90a";
    const std::int64_t asked = leadingNumber(after(option.value, "_"));
    if (asked > 0 && asked <= kNewest) best = std::max({best, asked, kOldest});
  }
  return std::to_string(best > 0 ? best : kNewest);
}

}  // namespace warpglass::program
