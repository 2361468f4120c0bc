#include <algorithm>
#include <bit>
#include <charconv>

#include "core/arithmetic.h"
#include "ptx/lexer.h"
#include "ptx/outline.h"

namespace warpglass::ptx {
namespace {

using Kind = Lexer::Kind;

constexpr int kMaxNesting = 64;
constexpr std::int64_t kMaxCount = std::int64_t{1} << 40;
constexpr std::int64_t kMaxAlignment = 1 << 16;

template <class Number, class... Base>
bool readWhole(std::string_view text, Number& number, Base... base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc{} && end == text.data() + text.size();
}

std::optional<Term> numberFrom(std::string_view text) {
  Term term{.kind = Term::Kind::Integer};
  const char prefix = text.size() > 2 && text[0] == '0' ? static_cast<char>(text[1] | ' ') : '\0';
  if (text.back() == 'U') text.remove_suffix(1);
  bool valid = false;
  if (prefix == 'f' || prefix == 'd' || prefix == 'x' || prefix == 'b') {
    if (prefix == 'f') term.kind = Term::Kind::Float32;
    if (prefix == 'd') term.kind = Term::Kind::Float64;
    valid = readWhole(text.substr(2), term.bits, prefix == 'b' ? 2 : 16);
  } else if (text.find_first_of(".eE") != std::string_view::npos) {
    double value = 0;
    valid = readWhole(text, value);
    term = {.kind = Term::Kind::Float64, .bits = std::bit_cast<std::uint64_t>(value)};
  } else {
    valid = readWhole(text, term.bits, text[0] == '0' ? 8 : 10);
  }
  return valid ? std::optional(term) : std::nullopt;
}

class Parser {
 public:
  enum class Depth { Whole, Outline };

  Parser(std::string_view text, Depth depth) : lexer_(text), isOutline_(depth == Depth::Outline) {}

  Unit parseUnit() {
    lexer_.expect(".version");
    lexer_.expect(Kind::Number);
    while (lexer_.kind() != Kind::End) parseTopLevel();
    return std::move(unit_);
  }

 private:
  void parseTopLevel() {
    if (lexer_.accept(".target")) {
      do {
        unit_.debug |= lexer_.expect(Kind::Word) == "debug";
      } while (lexer_.accept(","));
    } else if (lexer_.accept(".address_size")) {
      lexer_.expect("64");
    } else if (lexer_.accept(".file")) {
      const int file = parseSmallCount();
      unit_.files[file] = lexer_.expect(Kind::String);
      while (lexer_.accept(",")) lexer_.next();
    } else if (lexer_.accept(".section")) {
      const std::string_view name = lexer_.next();
      lexer_.expect("{");
      unit_.sections.emplace_back(name, lexer_.skipPast('}'));
    } else if (lexer_.accept(".pragma") || lexer_.accept(".alias")) {
      lexer_.skipPast(';');
    } else {
      const bool external = lexer_.accept(".extern");
      while (lexer_.accept(".visible") || lexer_.accept(".weak") || lexer_.accept(".common")) {
      }
      if (lexer_.token() == ".entry" || lexer_.token() == ".func") return parseFunction();
      for (Variable& variable : parseDeclaration(external)) unit_.variables.push_back(std::move(variable));
    }
  }

  Term parseNumber() {
    const bool negative = lexer_.accept("-");
    std::optional<Term> term = lexer_.kind() == Kind::Number ? numberFrom(lexer_.token()) : std::nullopt;
    if (!term) lexer_.unexpected();
    lexer_.next();
    if (negative && term->kind == Term::Kind::Integer) term->bits = -term->bits;
    if (negative && term->kind == Term::Kind::Float32) term->bits ^= std::uint64_t{1} << 31;
    if (negative && term->kind == Term::Kind::Float64) term->bits ^= std::uint64_t{1} << 63;
    return *term;
  }

  std::int64_t parseCount() {
    return static_cast<std::int64_t>(std::min<std::uint64_t>(parseNumber().bits, kMaxCount));
  }
  int parseSmallCount() { return static_cast<int>(std::min<std::int64_t>(parseCount(), 1 << 20)); }

  std::uint64_t parseAddends() {
    std::uint64_t sum = 0;
    while (lexer_.accept("+") || lexer_.token() == "-") sum += parseNumber().bits;
    return sum;
  }

  Term parseList(std::string_view closing, int depth) {
    Term list{.kind = Term::Kind::List};
    if (lexer_.accept(closing)) return list;
    do {
      list.parts.push_back(parseTerm(depth + 1));
    } while (lexer_.accept(","));
    lexer_.expect(closing);
    return list;
  }

  Term parseNumberOrByteOfAddress(int depth) {
    Term term = parseNumber();
    if (lexer_.accept("(")) {
      const int byte = std::countr_zero(term.bits) / 8 % 8;
      term = parseTerm(depth + 1);
      term.byteOfAddress = byte;
      lexer_.expect(")");
    } else if (term.kind == Term::Kind::Integer) {
      term.bits += parseAddends();
    }
    return term;
  }

  Term parseName() {
    Term term{.negated = lexer_.accept("!"), .name = lexer_.expect(Kind::Word)};
    if (term.name == "generic" && lexer_.accept("(")) {
      term.name = lexer_.expect(Kind::Word);
      lexer_.expect(")");
    }
    term.bits = parseAddends();
    return term;
  }

  Term parseTerm(int depth = 0) {
    if (depth > kMaxNesting) lexer_.unexpected();
    if (lexer_.accept("{")) return parseList("}", depth);
    if (lexer_.accept("(")) return parseList(")", depth);
    if (lexer_.accept("[")) {
      Term address = parseList("]", depth);
      // Textures and tensor maps have coordinates after the name, and stay lists.
      if (address.parts.size() != 1) return address;
      return {.kind = Term::Kind::Address, .name = address.parts[0].name, .bits = address.parts[0].bits};
    }
    if (lexer_.kind() == Kind::Number || lexer_.token() == "-") return parseNumberOrByteOfAddress(depth);
    return parseName();
  }

  /// From the state space to just before the name.
  Variable parseAttributes() {
    const auto space = lexer_.kind() == Kind::Directive ? fromName<StateSpace>(lexer_.token().substr(1)) : std::nullopt;
    if (!space || *space == StateSpace::Generic) lexer_.unexpected();
    lexer_.next();
    Variable variable{.space = *space};
    std::int64_t lanes = 1;
    bool describesPointee = false;
    while (lexer_.kind() == Kind::Directive) {
      const std::string_view word = lexer_.next().substr(1);
      if (word == "align") {
        const std::int64_t alignment = std::clamp<std::int64_t>(parseCount(), 1, kMaxAlignment);
        if (!describesPointee) variable.alignment = alignment;
      }
      if (word == "attribute") variable.managed = lexer_.skipPast(')').find(".managed") != std::string_view::npos;
      if (word == "v2" || word == "v4") lanes = word[1] - '0';
      describesPointee |= word == "ptr";
      variable.type = fromName<Type>(word).value_or(variable.type);
    }
    variable.bytes = bytesOf(variable.type) * lanes;
    variable.alignment = std::max(variable.alignment, variable.bytes);
    return variable;
  }

  Variable parseDeclarator(Variable variable) {
    variable.name = lexer_.expect(Kind::Word);
    if (lexer_.accept("<")) {
      variable.range = parseCount();
      lexer_.expect(">");
    }
    while (lexer_.accept("[")) {
      variable.bytes = saturatingProduct({variable.bytes, lexer_.token() == "]" ? 0 : parseCount()});
      lexer_.expect("]");
    }
    if (lexer_.accept("=")) flatten(parseTerm(), variable.initialiser);
    const auto given = static_cast<std::int64_t>(variable.initialiser.size()) * bytesOf(variable.type);
    variable.bytes = std::clamp(variable.bytes, given, kMaxCount);
    return variable;
  }

  static void flatten(Term term, std::vector<Term>& values) {
    if (term.kind != Term::Kind::List) return values.push_back(std::move(term));
    for (Term& part : term.parts) flatten(std::move(part), values);
  }

  std::vector<Variable> parseDeclaration(bool external) {
    Variable attributes = parseAttributes();
    attributes.external = external;
    std::vector<Variable> variables;
    do {
      variables.push_back(parseDeclarator(attributes));
    } while (lexer_.accept(","));
    lexer_.expect(";");
    return variables;
  }

  static int declare(Function& function, int scope, Variable variable) {
    const int index = static_cast<int>(function.variables.size());
    function.scopes[scope].variables[variable.name] = index;
    function.variables.push_back(std::move(variable));
    return index;
  }

  std::vector<int> parseParameters(Function& function) {
    std::vector<int> parameters;
    if (!lexer_.accept("(") || lexer_.accept(")")) return parameters;
    do {
      if (lexer_.token() != ".param" && !isOutline_) lexer_.unexpected();
      parameters.push_back(declare(function, 0, parseDeclarator(parseAttributes())));
    } while (lexer_.accept(","));
    lexer_.expect(")");
    return parameters;
  }

  void parseTuning(Function& function) {
    while (lexer_.kind() == Kind::Directive) {
      if (lexer_.accept(".pragma")) {
        lexer_.skipPast(';');
        continue;
      }
      const std::string_view directive = lexer_.next();
      std::int64_t product = 1;
      while (lexer_.kind() == Kind::Number) {
        product = saturatingProduct({product, parseCount()});
        lexer_.accept(",");
      }
      if (directive == ".maxntid" || directive == ".reqntid") function.maxThreads = product;
    }
  }

  void parseFunction() {
    Function function{.isEntry = lexer_.next() == ".entry", .scopes = {Scope{}}};
    if (!function.isEntry) function.results = parseParameters(function);
    function.name = lexer_.expect(Kind::Word);
    function.parameters = parseParameters(function);
    parseTuning(function);
    if (!lexer_.accept(";")) {
      lexer_.expect("{");
      function.hasBody = true;
      parseScope(function, 0, 0);
    }
    unit_.functions.push_back(std::move(function));
  }

  void parseScope(Function& function, int scope, int depth) {
    if (depth > kMaxNesting) lexer_.unexpected();
    while (!lexer_.accept("}")) {
      if (lexer_.accept("{")) {
        function.scopes.push_back({.parent = scope});
        parseScope(function, static_cast<int>(function.scopes.size()) - 1, depth + 1);
      } else if (lexer_.accept(".loc")) {
        function.locations.push_back(parseLocationDirective());
      } else if (lexer_.accept(".pragma")) {
        lexer_.skipPast(';');
      } else if (isOutline_ && lexer_.token() != ".shared") {
        outlineStatement(function, scope);
      } else if (lexer_.kind() == Kind::Directive) {
        const bool external = lexer_.accept(".extern");
        for (Variable& variable : parseDeclaration(external)) declare(function, scope, std::move(variable));
      } else if (!lexer_.accept(";")) {
        parseStatement(function, scope);
      }
    }
  }

  Location parseLocation() { return {parseSmallCount(), parseSmallCount(), parseSmallCount()}; }

  LocationDirective parseLocationDirective() {
    LocationDirective directive{parseLocation()};
    while (lexer_.accept(",")) {
      if (lexer_.accept("inlined_at")) {
        directive.inlinedAt = parseLocation();
      } else {
        lexer_.expect("function_name");
        parseName();
      }
    }
    return directive;
  }

  void parseLabel(Function& function, int scope, std::string_view name) {
    if (lexer_.accept(".branchtargets")) {
      function.scopes[scope].branchTargets[name] = parseList(";", 0).parts;
    } else if (lexer_.accept(".callprototype") || lexer_.accept(".calltargets")) {
      lexer_.skipPast(';');
    } else {
      function.scopes[scope].labels[name] = static_cast<int>(function.statements.size());
    }
  }

  void parseStatement(Function& function, int scope) {
    Statement statement{
        .scope = scope, .ptxLine = lexer_.line(), .location = static_cast<int>(function.locations.size()) - 1};
    if (lexer_.accept("@")) statement.guard = parseName();
    statement.opcode = lexer_.expect(Kind::Word);
    if (!statement.guard && lexer_.accept(":")) return parseLabel(function, scope, statement.opcode);
    while (!lexer_.accept(";")) {
      if (!statement.operands.empty()) lexer_.expect(",");
      Term term = parseTerm();
      if (lexer_.accept("|")) term = {.kind = Term::Kind::List, .parts = {std::move(term), parseTerm()}};
      statement.operands.push_back(std::move(term));
    }
    function.statements.push_back(std::move(statement));
  }

  void outlineStatement(Function& function, int scope) {
    Statement statement{
        .scope = scope, .ptxLine = lexer_.line(), .location = static_cast<int>(function.locations.size()) - 1};
    const bool isInstruction = lexer_.kind() != Kind::Directive;
    const char* const start = lexer_.token().data();
    if (lexer_.accept("@")) statement.guard = parseName();
    statement.opcode = lexer_.token();
    if (lexer_.accept(";")) return;
    // An `asm` that lacks its semicolon must not take the function's last brace with it.
    int braces = 0;
    for (lexer_.next(); lexer_.token() != ";" && lexer_.token() != ":"; lexer_.next()) {
      braces += (lexer_.token() == "{") - (lexer_.token() == "}");
      if (lexer_.kind() == Kind::End) lexer_.unexpected();
      if (braces < 0) return;
      if (lexer_.kind() == Kind::Word) statement.operands.push_back({.name = lexer_.token()});
    }
    statement.text = {start, lexer_.next().data() + 1};
    if (isInstruction) function.statements.push_back(std::move(statement));
  }

  Lexer lexer_;
  bool isOutline_;
  Unit unit_;
};

}  // namespace

std::uint64_t Term::bitsAs(int bytes) const {
  if (kind == Kind::Float64 && bytes == 4) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(bits)));
  }
  if (kind == Kind::Float32 && bytes == 8) {
    return std::bit_cast<std::uint64_t>(static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(bits))));
  }
  return bits;
}

Unit parse(std::string_view text) { return Parser(text, Parser::Depth::Whole).parseUnit(); }

Unit outline(std::string_view text) { return Parser(text, Parser::Depth::Outline).parseUnit(); }

}  // namespace warpglass::ptx
