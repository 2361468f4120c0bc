#include "program/building/unit.h"

#include <future>

#include "core/disk_cache.h"
#include "core/packing.h"
#include "ptx/lexer.h"
#include "warpglass/files.h"

namespace warpglass::program {
namespace {

constexpr std::int64_t kMaxPtxBytes = std::int64_t{1} << 30;

std::string ptxIn(const fs::path& folder) {
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    if (file.path().extension() == ".ptx" && !file.is_symlink()) return readFile(file, kMaxPtxBytes);
  }
  return {};
}

}  // namespace

std::string packedRecord(const UnitRecord& record) {
  Words fields{record.ptxDigest, record.debugPtx, record.log};
  for (const auto& [path, file] : record.files) fields += {path, file.name, file.text};
  return packed({packed(fields)});
}

std::vector<UnitRecord> unpackedRecords(std::string_view bytes) {
  std::vector<UnitRecord> records;
  for (const std::string& record : unpacked(bytes)) {
    Words fields = unpacked(record);
    if (fields.size() < 3) continue;
    records.push_back({std::move(fields[0]), std::move(fields[1]), std::move(fields[2])});
    for (std::size_t i = 3; i + 2 < fields.size(); i += 3) {
      records.back().files.push_back({fields[i], {std::move(fields[i + 1]), std::move(fields[i + 2])}});
    }
  }
  return records;
}

std::string digestOfPtx(std::string_view ptx) {
  std::string essence;
  essence.reserve(ptx.size());
  for (ptx::Lexer lexer(ptx); lexer.kind() != ptx::Lexer::Kind::End;) essence += lexer.next();
  std::erase(essence, ' ');
  return digestOf(essence);
}

// With DWARF 5, ld names the wrong file in its errors.
Words hostOptions() { return {"-g", "-Xcompiler", "-gdwarf-4,-fno-optimize-sibling-calls"}; }

CompiledUnit compileCudaUnit(const UnitJob& job) {
  const fs::path kept = job.scratch / "optimised", debug = job.scratch / "debug";
  fs::create_directories(kept);
  fs::create_directories(debug);
  std::future<FinishedProcess> debugBuild;
  if (job.withDebugBuild) {
    debugBuild =
        std::async(std::launch::async, job.runNvcc, job.arguments + Words{"-G", "-ptx", "-o", debug / "unit.ptx"});
  }
  FinishedProcess build =
      job.runNvcc(job.arguments + job.objectArguments + hostOptions() +
                  Words{"-c", "-lineinfo", "--no-compress", "-Xptxas", "-v", "--keep", "--keep-dir", kept});
  CompiledUnit unit{.ending = build.ending, .record = {.log = std::move(build.output)}};
  if (!build.ending.succeeded()) return unit;
  unit.ptx = ptxIn(kept);
  unit.record.ptxDigest = digestOfPtx(unit.ptx);
  // What compiles only with optimisation is searched as it is.
  if (debugBuild.valid()) unit.record.debugPtx = debugBuild.get().ending.succeeded() ? ptxIn(debug) : unit.ptx;
  return unit;
}

}  // namespace warpglass::program
