#include "program/building/library_stubs.h"

#include <fmt/core.h>

#include <set>

#include "core/disk_cache.h"
#include "core/process.h"
#include "core/strings.h"
#include "core/work_folder.h"
#include "program/building/elf_file.h"
#include "program/building/tools.h"

namespace warpglass::program {
namespace {

// In assembly, since a C compiler takes many seconds over so many functions. `stub` leaves its caller's return address
// to the stand-in, and `text_stub` is for functions whose result will be printed.
constexpr std::string_view kStubMacros = R"(
.macro begin name
  .section .rodata
1: .asciz "\name"
  .text
  .p2align 2
  .weak \name
  .hidden \name
  .type \name, %function
\name:
.endm
#ifdef __aarch64__
.macro stub name
  begin \name
  adrp x0, 1b
  add x0, x0, :lo12:1b
  b warpglassUnsupported
.endm
.macro text_stub name
  begin \name
  adrp x0, .Llacking
  add x0, x0, :lo12:.Llacking
  ret
.endm
#else
.macro stub name
  begin \name
  lea 1b(%rip), %rdi
  jmp warpglassUnsupported@PLT
.endm
.macro text_stub name
  begin \name
  lea .Llacking(%rip), %rax
  ret
.endm
#endif
.section .note.GNU-stack, "", %progbits
.section .rodata
.Llacking: .asciz "not supported by Warpglass's simulator"
)";

/// The driver's own take the place for the text as an argument.
bool returnsText(std::string_view name) {
  return !name.starts_with("cuGet") && (name.ends_with("ErrorString") || name.ends_with("ErrorName") ||
                                        name.ends_with("StatusString") || name.ends_with("StatusName"));
}

std::string assemblyFor(const std::vector<fs::path>& libraries, const fs::path& standIn) {
  const Words present = exportedFunctionsOf(standIn);
  std::set<std::string> known(present.begin(), present.end());
  std::string assembly(kStubMacros);
  for (const fs::path& library : libraries) {
    for (const std::string& name : exportedFunctionsOf(library)) {
      const bool isNvidias =
          name.starts_with("cu") || name.starts_with("nv") || name.starts_with("npp") || name.starts_with("nccl");
      if (!isNvidias || !isIdentifier(name) || !known.insert(name).second) continue;
      assembly += fmt::format("{} {}\n", returnsText(name) ? "text_stub" : "stub", name);
    }
  }
  return assembly;
}

}  // namespace

std::string libraryStubs(const std::stop_token& stop) {
  const Words key{"library stubs", assemblyFor(findNvidiaLibraries(), findStandIn())};
  const DiskCache cache = DiskCache::ofUser();
  if (std::optional<CacheEntry> entry = cache.find(key)) return std::move(entry->parts["object"]);

  const WorkFolder folder;
  folder.write("stubs.S", key.back());
  const FinishedProcess assembler = runToEnd({.command = {"g++", "-c", "stubs.S"},
                                              .variables = {{"TMPDIR", folder.path()}},
                                              .folder = folder.path(),
                                              .scratch = folder.path()},
                                             stop);
  if (!assembler.ending.succeeded()) throw Refusal(say("The compiler failed: %1", trimmed(assembler.output)));
  std::string object = folder.read("stubs.o");
  cache.store(key, {{{"object", object}}});
  return object;
}

}  // namespace warpglass::program
