#include "compiler/debug_info.h"

#include <dwarf.h>

#include <algorithm>
#include <span>

#include "compiler/ptx_dwarf.h"
#include "compiler/source_type.h"
#include "core/demangle.h"
#include "ptx/outline.h"

namespace warpglass {
namespace {

constexpr std::int64_t kConstantSpace = 4, kGlobalSpace = 5, kSharedSpace = 8;

/// A register's DWARF number is its name, one character to a byte.
std::string registerName(std::uint64_t number) {
  std::string name;
  for (; number != 0; number >>= 8) name.insert(name.begin(), static_cast<char>(number));
  return name;
}

std::optional<PtxRange> rangeOf(Dwarf_Die die) {
  Dwarf_Addr base = 0, first = 0, end = 0;
  std::optional<PtxRange> hull;
  for (std::ptrdiff_t next = 0; (next = dwarf_ranges(&die, next, &base, &first, &end)) > 0;) {
    const PtxRange piece{static_cast<int>(first), static_cast<int>(end)};
    hull = hull ? PtxRange{std::min(hull->first, piece.first), std::max(hull->end, piece.end)} : piece;
  }
  return hull;
}

class Reader {
 public:
  explicit Reader(const ptx::Unit& outline) : dwarf_(outline), usersFiles_(ptx::usersFilesOf(outline)) {
    // Of a given text, the views show that text alone.
    if (const int given = ptx::fileNumber(outline, kCompiledFileName)) usersFiles_ = {{given, {}}};
  }

  DebugInfo read() && {
    Dwarf_CU* unit = nullptr;
    Dwarf_Die top;
    while (dwarf_.get() && dwarf_get_units(dwarf_.get(), unit, &unit, nullptr, nullptr, &top, nullptr) == 0) {
      readScope(top, nullptr, {});
    }
    return std::move(info_);
  }

 private:
  static int fileOf(Dwarf_Die die) { return static_cast<int>(numberOf(die, DW_AT_decl_file).value_or(0)); }

  /// In a file of the user's, which within a function must be that function's.
  bool isOwn(Dwarf_Die die, const SourceFunction* function = nullptr) const {
    return usersFiles_.contains(fileOf(die)) && (!function || function->file == fileOf(die));
  }

  void readScope(Dwarf_Die scope, SourceFunction* function, PtxRange range) {
    for (Dwarf_Die die : childrenOf(scope)) {
      const int tag = dwarf_tag(&die);
      if (tag == DW_TAG_subprogram) {
        readFunction(die);
      } else if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) {
        readVariable(die, function, range, tag == DW_TAG_formal_parameter && dwarf_tag(&scope) == DW_TAG_subprogram);
      } else if (tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine || tag == DW_TAG_namespace) {
        readScope(die, function, rangeOf(die).value_or(range));
      }
    }
  }

  void readFunction(Dwarf_Die die) {
    SourceFunction function{stringOf(die, DW_AT_name), stringOf(die, DW_AT_MIPS_linkage_name), fileOf(die),
                            static_cast<int>(numberOf(die, DW_AT_decl_line).value_or(0))};
    if (function.loweredName.empty()) function.loweredName = function.name;
    const std::optional<PtxRange> range = rangeOf(die);
    // A kernel may come from one of the user's headers, and its parameters are wanted all the same.
    readScope(die, &function, range.value_or(PtxRange{}));
    if (!isOwn(die)) function.line = 0;
    if (range) info_.functions.push_back(std::move(function));
  }

  void readVariable(Dwarf_Die die, SourceFunction* function, PtxRange scope, bool isParameter) {
    if (function && !isParameter && !isOwn(die, function)) return;
    const int line = isOwn(die, function) ? static_cast<int>(numberOf(die, DW_AT_decl_line).value_or(0)) : 0;
    SourceVariable variable{plainName(stringOf(die, DW_AT_name)), types_.typeOf(die), line, isParameter, scope};
    if (!variable.type) return;
    const std::int64_t space = numberOf(die, DW_AT_address_class).value_or(0);
    if (space == kSharedSpace) {
      variable.name.erase(0, variable.name.rfind(':') + 1);
      info_.sharedVariables.push_back(std::move(variable));
    } else if (space == kConstantSpace || space == kGlobalSpace) {
      const std::string lowered = stringOf(die, DW_AT_MIPS_linkage_name);
      info_.variables[lowered.empty() ? variable.name : plainName(lowered)] = variable.type;
    } else if (function) {
      variable.locations = locationsOf(die, scope);
      function->variables.push_back(std::move(variable));
    }
  }

  std::vector<Location> locationsOf(Dwarf_Die die, PtxRange scope) const {
    if (const auto value = numberOf(die, DW_AT_const_value)) {
      return {{.range = scope, .storage = Location::Storage::Constant, .bits = static_cast<std::uint64_t>(*value)}};
    }
    std::vector<Location> locations;
    Dwarf_Attribute attribute;
    if (!dwarf_attr(&die, DW_AT_location, &attribute)) return locations;
    Dwarf_Addr base = 0, first = 0, end = 0;
    Dwarf_Op* steps = nullptr;
    std::size_t count = 0;
    for (std::ptrdiff_t next = 0;
         (next = dwarf_getlocations(&attribute, next, &base, &first, &end, &steps, &count)) > 0;) {
      if (auto location = interpret({steps, count})) {
        const bool isEverywhere = end == static_cast<Dwarf_Addr>(-1);
        location->range = isEverywhere ? scope : PtxRange{static_cast<int>(first), static_cast<int>(end)};
        locations.push_back(std::move(*location));
      }
    }
    return locations;
  }

  /// Nothing for an expression that is more than a register, a place in memory or a constant.
  std::optional<Location> interpret(std::span<const Dwarf_Op> steps) const {
    using Storage = Location::Storage;
    if (steps.empty()) return std::nullopt;
    const Dwarf_Op& first = steps.front();
    if (first.atom == DW_OP_regx && steps.size() == 1) return Location{.place = registerName(first.number)};
    if (first.atom == DW_OP_addr && (steps.size() == 1 || (steps.size() == 2 && steps[1].atom == DW_OP_plus_uconst))) {
      return Location{.storage = Storage::Memory,
                      .place = dwarf_.symbolAt(first.number),
                      .offsetBytes = steps.size() == 2 ? static_cast<std::int64_t>(steps[1].number) : 0};
    }
    if (first.atom == DW_OP_constu || first.atom == DW_OP_consts) {
      return Location{.storage = Storage::Constant, .bits = first.number};
    }
    return std::nullopt;
  }

  PtxDwarf dwarf_;
  std::map<int, std::string> usersFiles_;
  TypeReader types_;
  DebugInfo info_;
};

/// NVRTC leaves a function's own __shared__ arrays out of the DWARF, but describes them if they are plain locals.
KernelSource withSharedAsLocal(KernelSource source) {
  constexpr std::string_view kDynamic = "extern __shared__";
  for (std::size_t at = 0; (at = source.text.find(kDynamic, at)) != std::string::npos;) {
    source.text.replace(at, kDynamic.size(), "extern __attribute__((shared))");
  }
  source.defines["__shared__"] = "";
  return source;
}

}  // namespace

const Location* SourceVariable::locationAt(int ptxLine) const {
  const auto found = std::ranges::find_if(locations, [&](const Location& place) { return place.range.holds(ptxLine); });
  return found == locations.end() ? nullptr : &*found;
}

const SourceFunction* DebugInfo::function(std::string_view loweredName) const {
  const auto found = std::ranges::find(functions, loweredName, &SourceFunction::loweredName);
  return found == functions.end() ? nullptr : &*found;
}

DebugInfo readDebugInfo(const CompiledKernel& kernel) { return Reader(ptx::outline(kernel.ptx)).read(); }

std::shared_ptr<const SourceType> sharedVariableType(const KernelSource& source, CompileOptions options,
                                                     std::string_view name, std::int64_t sizeBytes,
                                                     const std::stop_token& stop) {
  const auto findIn = [&](const std::vector<SourceVariable>& variables) -> std::shared_ptr<const SourceType> {
    for (const SourceVariable& variable : variables) {
      if (variable.name == name && variable.type->sizeBytes == sizeBytes) return variable.type;
    }
    return nullptr;
  };
  options.build = Build::Debug;
  if (auto type = findIn(readDebugInfo(*compile(source, options, stop)).sharedVariables)) return type;
  try {
    const DebugInfo info = readDebugInfo(*compile(withSharedAsLocal(source), options, stop));
    for (const SourceFunction& function : info.functions) {
      if (auto type = findIn(function.variables)) return type;
    }
  } catch (const CompileFailure&) {
    return nullptr;
  }
  return nullptr;
}

}  // namespace warpglass
