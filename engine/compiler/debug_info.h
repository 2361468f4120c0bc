// What the DWARF of a debug build says about a kernel's types and variables.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/compiler.h"
#include "warpglass/data_type.h"

namespace warpglass {

/// A C++ type, with its typedefs seen through.
struct SourceType {
  enum class Kind { Signed, Unsigned, Boolean, Real, Pointer, Array, Struct, Other };
  struct Member {
    std::string name;
    std::int64_t offsetBytes = 0;
    std::shared_ptr<const SourceType> type;
  };

  Kind kind = Kind::Other;  ///< An enumeration is Signed, a reference a Pointer; __half and __nv_bfloat16 are Real.
  std::string name;         ///< As C++ spells it: "const float *".
  std::int64_t sizeBytes = 0;
  bool isConst = false;
  std::optional<DataType> dataType;  ///< Of a number, where DataType has one of its kind and size.
  /// What a pointer points to (null for void), or an array's element. A struct that a struct's member points to has
  /// no members here, so that there are no cycles.
  std::shared_ptr<const SourceType> element;
  std::int64_t count = 0;       ///< Of an array's elements; T[2][3] is 2 arrays of 3.
  std::vector<Member> members;  ///< A base class's too. Bit fields are of kind Other.

  const SourceType& innermost() const;        ///< An array's element through all its axes; otherwise itself.
  std::vector<std::int64_t> extents() const;  ///< Of an array; otherwise none.
  /// The type of all the numbers in it, if they have but one: f32 for `float4[2]`.
  std::optional<DataType> uniformType() const;
};

/// Lines of the PTX text, counted from 1: `first` and those up to, but without, `end`.
struct PtxRange {
  int first = 0, end = 0;

  bool holds(int ptxLine) const { return ptxLine >= first && ptxLine < end; }
};

/// Where a variable's value is, just before an instruction within `range` runs.
struct Location {
  enum class Storage {
    Register,  ///< In the PTX register `place`: "%r5".
    Memory,    ///< At `offsetBytes` in the function's .local or .param variable `place`: "__local_depot0".
    Constant,  ///< Nowhere: it is `bits`.
  };
  PtxRange range;
  Storage storage = Storage::Register;
  std::string place;
  std::int64_t offsetBytes = 0;
  std::uint64_t bits = 0;
};

struct SourceVariable {
  std::string name;
  std::shared_ptr<const SourceType> type;
  int line = 0;  ///< Of its declaration.
  bool isParameter = false;
  PtxRange scope;
  std::vector<Location> locations;  ///< A variable that is assigned again moves from register to register.

  const Location* locationAt(int ptxLine) const;  ///< Null where it has no value.
};

struct SourceFunction {
  std::string name, loweredName;
  int file = 0;  ///< By its number in the PTX.
  int line =
      0;  ///< 0 for a function of a library's or of a given text's header, of which only the parameters are read.
  std::vector<SourceVariable> variables;  ///< Its parameters in order, and its locals and inlined calls'.
};

struct DebugInfo {
  std::vector<SourceFunction> functions;
  /// The file's `__device__` and `__constant__` variables, by their names in C++.
  std::map<std::string, std::shared_ptr<const SourceType>> variables;

  std::vector<SourceVariable> sharedVariables;  ///< Not all of them: see sharedVariableType.

  const SourceFunction* function(std::string_view loweredName) const;
};

/// `kernel` must be a debug build.
DebugInfo readDebugInfo(const CompiledKernel& kernel);

/// The type of the `__shared__` variable that has this bare name and size (0 for an extern array); null if unknown.
/// It may compile the text once more.
std::shared_ptr<const SourceType> sharedVariableType(const KernelSource& source, CompileOptions options,
                                                     std::string_view name, std::int64_t sizeBytes,
                                                     const std::stop_token& stop = {});

}  // namespace warpglass
