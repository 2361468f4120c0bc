#include "compiler/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <list>
#include <mutex>

#include "compiler/back_ends.h"
#include "compiler/compiler_log.h"
#include "compiler/ptx_outline.h"
#include "core/locking.h"
#include "core/strings.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kCacheBytes = 48 << 20;
constexpr std::size_t kCacheEntries = 256;

struct CacheKey {
  CompileOptions options;
  std::string instantiation, prelude, text;
  fs::path headerFolder;
  fs::file_time_type headersChanged;

  bool operator==(const CacheKey&) const = default;
};

/// One text's compilation, failed or not. Its lock makes a second caller wait for the first, not compile beside it.
struct Compilation {
  std::timed_mutex mutex;
  std::optional<CompilerOutput> output;
  std::map<std::string, std::shared_ptr<const CompiledKernel>> kernels;  ///< By the entry asked for.
  std::atomic<std::size_t> bytes = 0;
};

/// The most recently used come first.
class CompilationCache {
 public:
  std::shared_ptr<Compilation> at(CacheKey key) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = std::ranges::find(items_, key, &Item::key); found != items_.end()) {
      items_.splice(items_.begin(), items_, found);
      return found->compilation;
    }
    std::size_t bytes = 0, kept = 0;
    items_.remove_if([&](const Item& item) {
      bytes += item.key.text.size() + item.compilation->bytes;
      return bytes > kCacheBytes || ++kept >= kCacheEntries;
    });
    return items_.emplace_front(Item{std::move(key), std::make_shared<Compilation>()}).compilation;
  }

 private:
  struct Item {
    CacheKey key;
    std::shared_ptr<Compilation> compilation;
  };
  std::mutex mutex_;
  std::list<Item> items_;
};

/// NVIDIA's headers come before the macros, since they use names like T and N themselves.
std::string preludeFor(const KernelSource& source) {
  std::string macros;
  for (const auto& [name, value] : source.defines) {
    if (!isIdentifier(name)) throw Refusal(say("“%1” is not a name that a macro can have.", name), Culprit::Define);
    if (value.find_first_of("\r\n") != std::string::npos || value.ends_with('\\')) {
      throw Refusal(say("The value of the macro %1 must fit on one line.", name), Culprit::Define);
    }
    macros += fmt::format("#define {} {}\n", name, value);
  }
  constexpr std::pair<std::string_view, std::string_view> kHeaderByMention[] = {
      {"__half", "cuda_fp16.h"},
      {"__nv_bfloat16", "cuda_bf16.h"},
      {"<mma.h>", "mma.h"},
      {"<cuda_pipeline.h>", "cuda_pipeline.h"},
      {"<cooperative_groups.h>", "cooperative_groups.h"}};
  std::string includes;
  for (const auto& [mention, header] : kHeaderByMention) {
    if (!contains(source.text, mention) && !contains(macros, mention) && !contains(source.entry, mention)) continue;
    if (const Component headers = headersComponent(); !headers.found) throw Refusal(headers.remedy);
    includes += fmt::format("#include <{}>\n", header);
  }
  return includes + macros;
}

CompileJob jobFor(const KernelSource& source, const CompileOptions& options) {
  if (std::ssize(source.text) > kMaxSourceBytes) {
    throw Refusal(say("The kernel's text takes %1 bytes, and the most that is compiled is %2.",
                      grouped(std::ssize(source.text)), byteSize(kMaxSourceBytes)),
                  Culprit::Kernel);
  }
  if (source.text.find('\0') != std::string::npos) {
    throw Refusal(say("The kernel's file has zero bytes in it, so it is not UTF-8 text. Save it as UTF-8."),
                  Culprit::Kernel);
  }
  CompileJob job{.text = source.text, .prelude = preludeFor(source), .options = options};
  if (job.text.starts_with("\xEF\xBB\xBF")) job.text.erase(0, 3);
  // Web pages indent code with no-break spaces, which nobody could see to correct.
  for (std::size_t at = 0; (at = job.text.find("\xC2\xA0", at)) != std::string::npos;) job.text.replace(at, 2, "  ");
  if (!contains(job.text, "\n")) std::ranges::replace(job.text, '\r', '\n');
  if (trimmed(source.entry).ends_with('>')) job.instantiation = source.entry;
  if (std::error_code error; contains(source.text, "include \"") && fs::is_regular_file(source.fileName, error)) {
    job.headerFolder = fs::absolute(source.fileName).parent_path();
  }
  return job;
}

fs::file_time_type latestHeaderChange(const fs::path& folder) {
  fs::file_time_type latest = fs::file_time_type::min();
  std::error_code ignored;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, ignored)) {
    const fs::path extension = file.path().extension();
    if (extension == ".h" || extension == ".cuh" || extension == ".hpp") {
      latest = std::max(latest, file.last_write_time(ignored));
    }
  }
  return latest;
}

CompilerOutput runCompiler(const CompileJob& job, const std::stop_token& stop) {
  CompilerOutput output = compileWithNvrtc(job, stop);
  if (!output.succeeded && needsHostCompiler(output.log) && (canRunNvcc() || contains(output.log, "JIT mode"))) {
    output = compileWithNvcc(job, stop);
  }
  return output;
}

[[noreturn]] void throwFailure(const CompileJob& job, const CompilerOutput& output) {
  if (const std::string complaint = instantiationError(output.log); !complaint.empty()) {
    throw Refusal(say("The text has no kernel %1: %2.", job.instantiation, complaint), Culprit::Entry);
  }
  throw CompileFailure(findingsOf(output));
}

std::string withoutSpaces(std::string_view text) {
  std::string result(text);
  std::erase(result, ' ');
  return result;
}

std::vector<std::string> plainNames(const std::vector<EntryName>& entries) {
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), &EntryName::plain);
  return names;
}

EntryName chooseEntry(const std::vector<EntryName>& entries, const std::string& wanted, const std::string& lowered) {
  if (entries.empty()) {
    throw Refusal(say("The text has no __global__ function to run. If it is a template, give the entry with its "
                      "arguments, as in scale<float,16>."),
                  Culprit::Entry);
  }
  std::vector<EntryName> candidates;
  for (const EntryName& entry : entries) {
    if (entry.lowered == lowered || withoutSpaces(entry.plain) == withoutSpaces(wanted)) return entry;
    if (wanted.empty() || bareName(entry.plain) == bareName(wanted)) candidates.push_back(entry);
  }
  if (candidates.size() == 1) return candidates.front();
  if (candidates.empty()) {
    throw UnclearEntry(say("The text has no kernel named %1. It has: %2. A template needs its arguments, as in "
                           "scale<float,16>.",
                           wanted, listOf(entries, &EntryName::plain)),
                       plainNames(entries));
  }
  throw UnclearEntry(
      say("The text has several kernels: %1. Choose one as the entry.", listOf(candidates, &EntryName::plain)),
      plainNames(entries));
}

std::string summaryOf(const std::vector<Finding>& findings) {
  return findings.empty() ? "" : fmt::format("line {}: {}", findings.front().line, findings.front().message.english());
}

}  // namespace

std::vector<std::string> commonArguments(const CompileOptions& options) {
  const bool isDebug = options.build == Build::Debug;
  std::vector<std::string> arguments{fmt::format("--gpu-architecture={}_{}{}", isDebug ? "compute" : "sm",
                                                 options.computeCapability, options.needsHopper ? "a" : ""),
                                     "--std=c++20", options.fuseMultiplyAdd ? "--fmad=true" : "--fmad=false",
                                     isDebug ? "-G" : "-lineinfo"};
  if (!isDebug) arguments.emplace_back("--ptxas-options=-v");
  return arguments;
}

std::shared_ptr<const CompiledKernel> compile(const KernelSource& source, const CompileOptions& options,
                                              const std::stop_token& stop) {
  static CompilationCache cache;
  const CompileJob job = jobFor(source, options);
  const std::shared_ptr<Compilation> known = cache.at(
      {options, job.instantiation, job.prelude, job.text, job.headerFolder, latestHeaderChange(job.headerFolder)});
  const std::unique_lock lock = lockUnlessStopped(known->mutex, stop);
  if (const auto found = known->kernels.find(source.entry); found != known->kernels.end()) return found->second;
  if (!known->output) known->output = runCompiler(job, stop);
  const CompilerOutput& output = *known->output;
  known->bytes = (known->kernels.size() + 2) * (output.ptx.size() + output.machineCode.size()) + output.log.size();
  if (!output.succeeded) throwFailure(job, output);

  const std::vector<EntryName> entries = entriesOf(output.ptx);
  const EntryName entry = chooseEntry(entries, source.entry, output.loweredInstantiation);
  auto kernel = std::make_shared<CompiledKernel>();
  kernel->loweredName = entry.lowered;
  kernel->name = entry.plain;
  kernel->entries = plainNames(entries);
  kernel->resources = resourcesOf(output.log, entry.lowered);
  kernel->variables = variablesOf(output.ptx);
  kernel->warnings = findingsOf(output);
  kernel->ptx = output.ptx;
  kernel->machineCode = output.machineCode;
  return known->kernels[source.entry] = std::move(kernel);
}

const DeviceVariable& CompiledKernel::variable(const std::string& variableName) const {
  if (const auto found = variables.find(variableName); found != variables.end()) return found->second;
  if (variables.empty()) {
    throw Refusal(say("The text has no __constant__ or __device__ variable, so %1 cannot be set.", variableName),
                  Culprit::named(variableName));
  }
  const Text names = listOf(variables, [](const auto& known) { return known.first; });
  throw Refusal(say("The text has no __constant__ or __device__ variable named %1. It has: %2.", variableName, names),
                Culprit::named(variableName));
}

CompileFailure::CompileFailure(std::vector<Finding> findings)
    : std::runtime_error(summaryOf(findings)), findings_(std::move(findings)) {}

UnclearEntry::UnclearEntry(Text message, std::vector<std::string> entries)
    : Refusal(std::move(message), Culprit::Entry), entries_(std::move(entries)) {}

std::vector<Component> compilerComponents() { return {nvrtcComponent(), headersComponent(), nvccComponent()}; }

}  // namespace warpglass
