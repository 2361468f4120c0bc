#include "ptx/outline.h"

#include <algorithm>
#include <unordered_map>

#include "core/strings.h"
#include "ptx/lexer.h"

namespace warpglass::ptx {
namespace {

/// Turns `.b8 1,2  .b64 $L__tmp3` into bytes.
class Assembler {
 public:
  explicit Assembler(const Unit& unit) {
    for (const Function& function : unit.functions) {
      for (const Statement& statement : function.statements) {
        if (statement.text.ends_with(':')) labels_[statement.opcode] = statement.ptxLine;
      }
    }
    for (const auto& [name, text] : unit.sections) assemble(text, assembled_.bytes[name]);
  }

  AssembledSections take() && { return std::move(assembled_); }

 private:
  void assemble(std::string_view text, std::string& bytes) {
    for (Lexer lexer(text); lexer.kind() != Lexer::Kind::End;) {
      const std::string_view word = lexer.next();
      if (lexer.accept(":")) {
        labels_[word] = std::ssize(bytes);
      } else if (const auto type = fromName<Type>(word.substr(1))) {
        do {
          const std::int64_t value = readValue(lexer);
          bytes.append(reinterpret_cast<const char*>(&value), std::min<std::size_t>(bytesOf(*type), sizeof value));
        } while (lexer.accept(","));
      }
    }
  }

  /// A number, a label, a section or a variable, and what is added to it.
  std::int64_t readValue(Lexer& lexer) {
    if (lexer.accept("-")) return -leadingNumber(lexer.next());
    const Lexer::Kind kind = lexer.kind();
    const std::string_view term = lexer.next();
    const std::int64_t offset = lexer.accept("+") ? leadingNumber(lexer.next()) : 0;
    if (kind != Lexer::Kind::Word) return leadingNumber(term) + offset;
    if (const auto label = labels_.find(term); label != labels_.end()) return label->second + offset;
    assembled_.symbols.emplace_back(term);
    return std::ssize(assembled_.symbols) - 1;
  }

  std::unordered_map<std::string_view, std::int64_t> labels_;
  AssembledSections assembled_;
};

}  // namespace

const Function* definitionOf(const Unit& unit, std::string_view name) {
  const auto found =
      std::ranges::find_if(unit.functions, [&](const Function& f) { return f.hasBody && f.name == name; });
  return found == unit.functions.end() ? nullptr : &*found;
}

bool Usage::hasOpcode(std::string_view beginning) const {
  const auto first = opcodes.lower_bound(beginning);
  return first != opcodes.end() && first->starts_with(beginning);
}

Usage usageOf(const Unit& unit, std::string_view entry) {
  Usage usage;
  std::unordered_map<std::string_view, const Function*> functions;
  std::unordered_map<std::string_view, const Variable*> variables;
  std::vector<std::string_view> unread;
  const auto meet = [&](std::string_view name) {
    // Numbered registers and labels are most of the names, and say nothing.
    const bool isNumbered =
        name.starts_with("$L__") || (name.starts_with('%') && name.back() >= '0' && name.back() <= '9');
    if (!name.empty() && !isNumbered && usage.names.insert(name).second) unread.push_back(name);
  };
  for (const Variable& variable : unit.variables) variables[variable.name] = &variable;
  for (const Function& function : unit.functions) {
    if (function.hasBody) functions[function.name] = &function;
    if (function.hasBody && (entry.empty() || function.name == entry)) meet(function.name);
  }
  while (!unread.empty()) {
    const std::string_view name = unread.back();
    unread.pop_back();
    // A table of functions leads to them.
    if (const auto variable = variables.find(name); variable != variables.end()) {
      for (const Term& value : variable->second->initialiser) meet(value.name);
    }
    const auto function = functions.find(name);
    if (function == functions.end()) continue;
    usage.functions.push_back(function->second);
    for (const Statement& statement : function->second->statements) {
      if (!statement.text.ends_with(':')) usage.opcodes.insert(statement.opcode);
      for (const Term& operand : statement.operands) meet(operand.name);
    }
  }
  return usage;
}

bool needsHopper(const Usage& usage) {
  // Compiled for plain sm_90, libcu++'s wrappers of these instructions call a function that does not exist.
  const auto isMissingWrapper = [](std::string_view name) { return contains(name, "is_not_supported_before_SM_90a"); };
  return usage.hasOpcode("wgmma.") || usage.hasOpcode("setmaxnreg.") || usage.hasOpcode("tensormap.replace.") ||
         std::ranges::any_of(usage.names, isMissingWrapper);
}

int fileNumber(const Unit& unit, std::string_view pathEnding) {
  for (const auto& [number, quotedPath] : unit.files) {
    if (between(quotedPath, "\"", "\"").ends_with(pathEnding)) return number;
  }
  return 0;
}

std::vector<int> linesIn(int file, const Function& function) {
  std::vector<int> lines;
  std::map<Location, int> latest;
  int line = 0;
  for (const auto& [at, inlinedAt] : function.locations) {
    if (at.file == file && at.line > 0) {
      line = at.line;
    } else if (inlinedAt && inlinedAt->file == file && inlinedAt->line > 0) {
      line = inlinedAt->line;
    } else if (inlinedAt && latest.contains(*inlinedAt)) {
      line = latest[*inlinedAt];
    }
    latest[at] = line;
    lines.push_back(line);
  }
  return lines;
}

AssembledSections assembleSections(const Unit& unit) { return Assembler(unit).take(); }

}  // namespace warpglass::ptx
