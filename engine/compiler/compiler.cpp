#include "compiler/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <list>
#include <mutex>

#include "compiler/back_ends.h"
#include "compiler/compiler_log.h"
#include "compiler/entries.h"
#include "compiler/machine_code.h"
#include "compiler/source_text.h"
#include "core/locking.h"
#include "core/strings.h"
#include "ptx/outline.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kCacheBytes = 48 << 20;
constexpr std::size_t kCacheEntries = 256;

using Clock = std::chrono::steady_clock;

/// One text's compilation, failed or not. Its lock makes a second caller wait for the first, not compile beside it.
struct Compilation {
  std::timed_mutex mutex;
  std::optional<CompilerOutput> output;
  std::map<std::string, std::shared_ptr<const CompiledKernel>> kernels;  ///< By the entry asked for.
  std::atomic<std::size_t> bytes = 0;
  std::optional<Refusal> refusal;  ///< For those who were waiting, since reaching a limit takes long.
  Clock::time_point refused;
};

/// The most recently used come first.
class CompilationCache {
 public:
  std::shared_ptr<Compilation> at(CompileJob key) {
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
    CompileJob key;
    std::shared_ptr<Compilation> compilation;
  };
  std::mutex mutex_;
  std::list<Item> items_;
};

/// NVIDIA's headers come before the macros, since they use names like T and N themselves.
std::string preludeFor(const KernelSource& source, std::string_view code) {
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
    if (!contains(code, mention) && !contains(macros, mention) && !contains(source.entry, mention)) continue;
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
  CompileJob job{.text = source.text, .confined = source.confined, .options = options};
  if (job.text.starts_with("\xEF\xBB\xBF")) job.text.erase(0, 3);
  if (!contains(job.text, "\n")) std::ranges::replace(job.text, '\r', '\n');
  refuseSwallowedLine(source.fileName, job.text);
  // Web pages indent code with no-break spaces, which nobody could see to correct.
  for (std::size_t at = 0; (at = job.text.find("\xC2\xA0", at)) != std::string::npos;) job.text.replace(at, 2, "  ");
  const std::string code = codeOf(job.text);
  job.prelude = preludeFor(source, code);
  if (trimmed(source.entry).ends_with('>')) job.instantiation = source.entry;
  if (std::error_code error; !source.confined && fs::is_regular_file(source.fileName, error)) {
    job.ownFolder = fs::absolute(source.fileName).parent_path();
  }
  std::error_code unreadable;
  for (const std::string& folder : source.includeFolders)
    job.includeFolders.push_back(fs::weakly_canonical(fs::absolute(fs::path(".") / folder), unreadable));
  return job;
}

CompilerOutput runEitherCompiler(const CompileJob& job, const std::stop_token& stop) {
  CompilerOutput output = compileWithNvrtc(job, stop);
  if (!output.succeeded && needsHostCompiler(output.log) && (canRunNvcc() || contains(output.log, "JIT mode"))) {
    return compileWithNvcc(job, stop);
  }
  return output;
}

bool yieldsHopperCode(const CompilerOutput& output) {
  try {
    return !output.ptx.empty() && ptx::needsHopper(ptx::usageOf(ptx::outline(output.ptx)));
  } catch (const Refusal&) {
    return false;  // The assembler's own message says more.
  }
}

/// Only sm_90a has Hopper's own instructions. A text may also hide them behind the macros that it alone defines.
CompilerOutput runCompiler(CompileJob job, const std::stop_token& stop) {
  CompilerOutput output = runEitherCompiler(job, stop);
  if (job.options.computeCapability != 90 || job.options.needsHopper) return output;
  const std::string code = codeOf(job.text);
  const bool mayHide = testsMacro(code, "__CUDA_ARCH_FEAT_SM90_ALL") || testsMacro(code, "__CUDA_ARCH_SPECIFIC__");
  if (!mayHide && !yieldsHopperCode(output)) return output;
  job.options.needsHopper = true;
  CompilerOutput forHopper = runEitherCompiler(job, stop);
  return yieldsHopperCode(forHopper) ? forHopper : output;
}

/// The toolkit's headers and the system's are many, and are taken to stay as they are while this process lives.
void forgetInstalledHeaders(Provenance& headers, const CompileJob& job) {
  const auto isIn = [](const std::string& path, const fs::path& folder) {
    return !folder.empty() && path.starts_with(folder.native());
  };
  std::erase_if(headers.digests, [&](const auto& header) {
    const std::string& path = header.first;
    const bool isUsers =
        isIn(path, job.ownFolder) || std::ranges::any_of(job.includeFolders, std::bind_front(isIn, path));
    return !isUsers && contains(path, "/include/");
  });
}

void bringUpToDate(Compilation& known, const CompileJob& job, Clock::time_point asked, const std::stop_token& stop) {
  if (known.refusal && asked < known.refused) throw Refusal(*known.refusal);
  if (known.output && known.output->headers && known.output->headers->stillHolds()) return;
  known.output.reset();
  known.kernels.clear();
  try {
    known.output = runCompiler(job, stop);
  } catch (const Refusal& refusal) {
    known.refusal = refusal;
    known.refused = Clock::now();
    throw;
  }
  if (known.output->headers) forgetInstalledHeaders(*known.output->headers, job);
}

[[noreturn]] void throwFailure(const CompileJob& job, const CompilerOutput& output) {
  if (const std::string complaint = instantiationError(output.log); !complaint.empty()) {
    throw Refusal(say("The text has no kernel %1: %2.", job.instantiation, complaint), Culprit::Entry);
  }
  throw CompileFailure(findingsOf(output));
}

CompiledKernel kernelOf(const CompilerOutput& output, const std::string& wanted) {
  const ptx::Unit unit = ptx::outline(output.ptx);
  const std::vector<EntryName> entries = entriesOf(unit);
  const EntryName entry = chooseEntry(entries, wanted, output.loweredInstantiation);
  const ptx::Usage usage = ptx::usageOf(unit, entry.lowered);
  const auto machineCode = std::as_bytes(std::span(output.machineCode));
  return {.ptx = output.ptx,
          .machineCode = {machineCode.begin(), machineCode.end()},
          .loweredName = entry.lowered,
          .name = entry.plain,
          .entries = ownNames(entries),
          .resources = resourcesOf(output.log, entry.lowered),
          .variables = variablesOf(unit),
          .warnings = findingsOf(output),
          .mostThreads = ptx::definitionOf(unit, entry.lowered)->maxThreads,
          .hasMain = output.hasMain,
          .needsHopper = ptx::needsHopper(usage),
          .prints = usage.names.contains("vprintf"),
          .asserts = usage.names.contains("__assertfail")};
}

std::string summaryOf(const std::vector<Finding>& findings) {
  return findings.empty() ? "" : fmt::format("line {}: {}", findings.front().line, findings.front().message.english());
}

}  // namespace

std::shared_ptr<const CompiledKernel> compile(const KernelSource& source, const CompileOptions& options,
                                              const std::stop_token& stop) {
  static CompilationCache cache;
  const CompileJob job = jobFor(source, options);
  const Clock::time_point asked = Clock::now();
  const std::shared_ptr<Compilation> known = cache.at(job);
  const std::unique_lock lock = lockUnlessStopped(known->mutex, stop);
  bringUpToDate(*known, job, asked, stop);
  if (const auto found = known->kernels.find(source.entry); found != known->kernels.end()) return found->second;
  const CompilerOutput& output = known->output.value();
  known->bytes = (known->kernels.size() + 2) * (output.ptx.size() + output.machineCode.size()) + output.log.size();
  if (!output.succeeded) throwFailure(job, output);
  auto kernel = std::make_shared<const CompiledKernel>(kernelOf(output, source.entry));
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

UnclearEntry::UnclearEntry(Text message, std::vector<std::string> entries, std::vector<std::string> candidates)
    : Refusal(std::move(message), Culprit::Entry), entries_(std::move(entries)), candidates_(std::move(candidates)) {}

std::vector<Component> compilerComponents() {
  return {nvrtcComponent(), headersComponent(), nvccComponent(), disassemblerComponent()};
}

}  // namespace warpglass
