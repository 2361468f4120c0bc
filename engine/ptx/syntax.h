// PTX as it is written: the parser's result, before any instruction has a meaning.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "warpglass/fields.h"
#include "warpglass/text.h"

namespace warpglass::ptx {

enum class Type : std::uint8_t {
  // clang-format off
  Pred, B8, B16, B32, B64, B128, U8, U16, U32, U64, S8, S16, S32, S64, F16, F16x2, BF16, BF16x2, TF32, F32, F64
  // clang-format on
};
WARPGLASS_NAMES(Type, "pred", "b8", "b16", "b32", "b64", "b128", "u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64",
                "f16", "f16x2", "bf16", "bf16x2", "tf32", "f32", "f64")

constexpr int bytesOf(Type type) {
  constexpr std::array kBytes{1, 1, 2, 4, 8, 16, 1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 2, 4, 4, 4, 8};
  return kBytes[static_cast<std::size_t>(type)];
}
constexpr bool isSigned(Type type) { return type >= Type::S8 && type <= Type::S64; }
constexpr bool isFloat(Type type) { return type >= Type::F16; }

enum class StateSpace : std::uint8_t { Generic, Register, Global, Constant, Shared, Local, Parameter };
WARPGLASS_NAMES(StateSpace, "", "reg", "global", "const", "shared", "local", "param")

/// An operand, or one value of an initialiser.
struct Term {
  enum class Kind : std::uint8_t { Name, Integer, Float32, Float64, Address, List };

  Kind kind = Kind::Name;
  bool negated = false;    ///< !%p
  int byteOfAddress = -1;  ///< 0xFF00(name), in an initialiser, is byte 1 of an address.
  std::string_view name;
  std::uint64_t bits = 0;   ///< A number's, or what is added to a name.
  std::vector<Term> parts;  ///< Of {a, b}, (a, b) or a|b.

  /// A number as a float or an integer of that many bytes.
  std::uint64_t bitsAs(int bytes) const;
};

struct Variable {
  std::string_view name;
  StateSpace space = StateSpace::Register;
  Type type = Type::B8;
  bool external = false, managed = false;
  std::int64_t alignment = 1;
  std::int64_t bytes = 0;
  std::int64_t range = 0;  ///< %r<5> declares %r0 to %r4.
  std::vector<Term> initialiser;
};

struct Location {
  int file = 0, line = 0, column = 0;

  auto operator<=>(const Location&) const = default;
};

struct Statement {
  std::string_view opcode;  ///< With its modifiers: "ld.global.f32".
  std::optional<Term> guard;
  std::vector<Term> operands;
  int scope = 0;
  int ptxLine = 0;
  int location = -1;      ///< Into Function::locations.
  std::string_view text;  ///< Only in an outline.
};

struct LocationDirective {
  Location at;
  std::optional<Location> inlinedAt;
};

struct Scope {
  int parent = -1;
  std::unordered_map<std::string_view, int> variables;  ///< Into Function::variables.
  std::unordered_map<std::string_view, int> labels;     ///< Into Function::statements.
  std::unordered_map<std::string_view, std::vector<Term>> branchTargets;
};

struct Function {
  std::string_view name;
  bool isEntry = false, hasBody = false;
  std::int64_t maxThreads = 0;  ///< From __launch_bounds__; 0 for none.
  std::vector<Variable> variables;
  std::vector<int> parameters, results;  ///< Into `variables`.
  std::vector<Scope> scopes;
  std::vector<Statement> statements;
  std::vector<LocationDirective> locations;
};

/// Its names are views of the text that was parsed.
struct Unit {
  std::vector<Variable> variables;
  std::vector<Function> functions;
  std::unordered_map<int, std::string_view> files;                      ///< With their quotes.
  std::vector<std::pair<std::string_view, std::string_view>> sections;  ///< Their names, and what is in their braces.
  bool debug = false;
};

Unit parse(std::string_view text);

/// Throws the Refusal for malformed PTX.
[[noreturn]] void refuse(int ptxLine, const Text& cause);

}  // namespace warpglass::ptx
