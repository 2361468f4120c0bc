#include "program/runtime/sources.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>

namespace warpglass::runtime {
namespace {

constexpr std::size_t kMaxCodeFiles = 256, kMaxKnownInstructions = 1 << 18, kMaxKnownPaths = 1 << 14;

}  // namespace

/// An executable or a shared library. It is read through the program's own descriptor, so that a confined program
/// cannot have the engine open what it may not.
class Sources::Code {
 public:
  struct Place {
    std::string path;
    int line = 0;
  };

  Code(const wire::Knock& place, FileDescriptor file) : place_(place), file_(std::move(file)) {}
  Code(const Code&) = delete;
  Code& operator=(const Code&) = delete;
  ~Code() {
    dwarf_end(dwarf_);
    elf_end(elf_);
  }

  /// The instruction's own line, and then those of the calls that were inlined to bring it there.
  std::vector<Place> placesOf(Address instruction) {
    if (instruction < place_.begin) return {};
    const Dwarf_Addr address = instruction - place_.base;
    std::optional<Dwarf_Die> unit = unitAt(address);
    if (!unit) return {};
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(&*unit, DW_AT_comp_dir, &attribute));
    std::vector<Place> places;
    const auto add = [&](const char* path, int line) {
      if (path) places.push_back({(std::filesystem::path(folder ? folder : "") / path).lexically_normal(), line});
    };
    if (Dwarf_Line* row = dwarf_getsrc_die(&*unit, address)) {
      int line = 0;
      dwarf_lineno(row, &line);
      add(dwarf_linesrc(row, nullptr, nullptr), line);
    }
    Dwarf_Files* files = nullptr;
    if (dwarf_getsrcfiles(&*unit, &files, nullptr) != 0) return places;
    for (Dwarf_Die& call : inlinedCallsAt(*unit, address)) {
      Dwarf_Word file = 0, line = 0;
      if (dwarf_formudata(dwarf_attr(&call, DW_AT_call_file, &attribute), &file) != 0) continue;
      dwarf_formudata(dwarf_attr(&call, DW_AT_call_line, &attribute), &line);
      add(dwarf_filesrc(files, file, nullptr, nullptr), static_cast<int>(line));
    }
    return places;
  }

 private:
  std::optional<Dwarf_Die> unitAt(Dwarf_Addr address) {
    if (!std::exchange(opened_, true)) {
      elf_version(EV_CURRENT);
      // Not mapped: the program could shorten the file.
      elf_ = elf_begin(file_.number(), ELF_C_READ, nullptr);
      dwarf_ = elf_ ? dwarf_begin_elf(elf_, DWARF_C_READ, nullptr) : nullptr;
    }
    Dwarf_Die unit;
    for (Dwarf_CU* next = nullptr;
         dwarf_ && dwarf_get_units(dwarf_, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
      if (dwarf_haspc(&unit, address) > 0) return unit;
    }
    return std::nullopt;
  }

  /// The innermost first.
  static std::vector<Dwarf_Die> inlinedCallsAt(Dwarf_Die scope, Dwarf_Addr address) {
    std::vector<Dwarf_Die> calls;
    for (Dwarf_Die child; dwarf_child(&scope, &child) == 0; scope = child) {
      while (dwarf_haspc(&child, address) <= 0) {
        if (dwarf_siblingof(&child, &child) != 0) return calls;
      }
      if (dwarf_tag(&child) == DW_TAG_inlined_subroutine) calls.insert(calls.begin(), child);
    }
    return calls;
  }

  wire::Knock place_;
  FileDescriptor file_;
  bool opened_ = false;
  Elf* elf_ = nullptr;
  Dwarf* dwarf_ = nullptr;
};

Sources::Sources(FindFile findFile) : findFile_(std::move(findFile)) {}
Sources::~Sources() = default;

void Sources::addCode(const wire::Knock& place, FileDescriptor file) {
  struct stat facts{};
  if (code_.size() >= kMaxCodeFiles || fstat(file.number(), &facts) != 0 || !S_ISREG(facts.st_mode)) return;
  code_[place.end] = std::make_unique<Code>(place, std::move(file));
  lines_.clear();
}

const SourceLine& Sources::lineAt(Address instruction) {
  if (lines_.size() >= kMaxKnownInstructions) lines_.clear();
  const auto [known, isNew] = lines_.try_emplace(instruction);
  if (!isNew) return known->second;
  const auto code = code_.upper_bound(instruction);
  if (code == code_.end()) return known->second;
  for (const Code::Place& place : code->second->placesOf(instruction)) {
    if (const SourceFile* file = place.line > 0 ? fileAt(place.path) : nullptr) {
      return known->second = {file->name, place.line};
    }
  }
  return known->second;
}

SourceLine Sources::lineOf(const std::vector<Address>& frames) {
  for (const Address frame : frames) {
    if (const SourceLine& line = lineAt(frame); line.line > 0) return line;
  }
  return {};
}

const SourceFile* Sources::fileAt(const std::string& path) {
  if (const auto known = byPath_.find(path); known != byPath_.end()) return known->second;
  if (!findFile_ || byPath_.size() >= kMaxKnownPaths) return nullptr;
  const std::optional<SourceFile> file = findFile_(path);
  return byPath_[path] = file ? &byName_.try_emplace(file->name, *file).first->second : nullptr;
}

const SourceFile* Sources::fileNamed(const std::string& name) const {
  const auto known = byName_.find(name);
  return known != byName_.end() ? &known->second : nullptr;
}

std::vector<SourceFile> Sources::files() const {
  std::vector<SourceFile> all;
  all.reserve(byName_.size());
  for (const auto& [name, file] : byName_) all.push_back(file);
  return all;
}

Text describe(const SourceLine& place, const std::string& fileInView) {
  if (place.line == 0) return say("an unknown line");
  return place.file == fileInView ? say("line %1", place.line) : say("line %1 of %2", place.line, place.file);
}

}  // namespace warpglass::runtime
