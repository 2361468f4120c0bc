// Makes kernels of the lines of forms.txt, whose head explains them.
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <regex>
#include <sstream>
#include <utility>

#include "cases.h"

namespace warpglass::differential {
namespace {

std::vector<std::string> fieldsOf(const std::string& text, char separator) {
  std::vector<std::string> fields;
  std::istringstream stream(text + separator);
  for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
  return fields;
}

std::vector<std::string> expandAlternatives(const std::string& line) {
  const std::size_t open = line.find('<'), close = line.find('>');
  if (open == std::string::npos) return {line};
  std::vector<std::string> lines;
  for (const std::string& choice : fieldsOf(line.substr(open + 1, close - open - 1), ',')) {
    std::string chosen = line.substr(0, open) + choice + line.substr(close + 1);
    for (std::size_t at = 0; (at = chosen.find('#')) != std::string::npos;) chosen.replace(at, 1, choice);
    for (std::string& expanded : expandAlternatives(chosen)) lines.push_back(std::move(expanded));
  }
  return lines;
}

int registerBits(const std::string& type) {
  if (type.ends_with("64") || type == "f32x2") return 64;
  return type == "pred" || type.ends_with('8') || type.ends_with("16") || (type[0] == 'e' && type.ends_with("x2")) ? 16
                                                                                                                   : 32;
}

/// Writes the kernel for one form. Each register has a plane of the input or the output, with a cell for each thread.
class FormKernel {
 public:
  FormKernel(const std::string& form, const std::string& entry) : case_{.name = form, .entry = entry} {
    static const std::regex kOperand(R"(\$(\w)(?:\*(\d))?(?::(\w+))?)"),
        kType(R"(pred|(b|u|s|f|bf|tf)\d+(x2)?|e\dm\dx2)");
    const std::vector<std::string> parts = fieldsOf(form, '~');
    for (const std::string& modifier : fieldsOf(form.substr(0, form.find(' ')), '.')) {
      if (std::regex_match(modifier, kType)) types_.push_back(modifier);
    }
    spread_ = form.find("mma") != std::string::npos ? Spread::Matrix : Spread::Edges;
    // Which payload a NaN keeps in f64 depends on the order in which ptxas puts the operands.
    if (std::ranges::count(types_, "f64") > 0 && form.find("$d:pred") == std::string::npos)
      case_.anyNan = floatFormatOf(types_.front());
    const bool oneWarp = form.starts_with("wmma.load") || form.starts_with("wmma.store");
    count_ = oneWarp ? 32 : parts.size() > 1 || spread_ == Spread::Matrix ? 256 : 2048;
    case_.threads = std::min(count_, 256);
    case_.blocks = count_ / case_.threads;
    if (parts.size() > 1) {
      case_.name = parts[0].substr(0, parts[0].size() - 1);
      case_.tolerance = {*floatFormatOf(types_.front()), std::stoull(parts[1]),
                         parts.size() > 2 ? std::stod(parts[2]) : 0};
    }
    std::string rest = parts[0];
    for (std::smatch match; std::regex_search(rest, match, kOperand); rest = match.suffix()) {
      body_ += match.prefix().str() + operand(match.str(1)[0], match[2].matched ? std::stoi(match[2]) : 0, match[3]);
    }
    body_ += rest + ";\n";
  }

  const Case& testCase() const { return case_; }
  std::string ptx() const {
    return fmt::format(R"(.visible .entry {}(.param .u64 input, .param .u64 output) {{
.reg .b64 %in, %out, %own, %cell; .reg .b32 %i, %block, %slot; .reg .b16 %flag;
ld.param.u64 %in, [input]; cvta.to.global.u64 %in, %in; ld.param.u64 %out, [output]; cvta.to.global.u64 %out, %out;
mov.u32 %i, %tid.x; mov.u32 %block, %ctaid.x; mad.lo.u32 %i, %block, 256, %i; mad.wide.u32 %own, %i, 8, %in;
{}{}{}ret;
}}
)",
                       case_.entry, before_, body_, after_);
  }

 private:
  static constexpr int kMatrixBytes = 8192;

  std::string operand(char name, int count, std::string type) {
    std::string& text = operands_[name];
    if (!text.empty()) return text;
    const bool isOutput = name == 'd' || name == 'e';
    if (type.empty()) type = isOutput ? types_.front() : types_.back();
    if (name == 'm' || name == 's') return text = memoryCell(name == 's', type);
    if (name == 'i') {
      addInput("b64", 0, kMatrixBytes / 8);
      return text = "%in";
    }
    if (name == 'o') {
      case_.outputBytes = kMatrixBytes;
      return text = "%out";
    }
    std::vector<std::string> registers;
    for (int i = 0; i < std::max(count, 1); ++i) {
      const std::string& added = registers.emplace_back(fmt::format("%{}{}", name, i));
      before_ += fmt::format(".reg .{} {};\n", type == "pred" ? type : fmt::format("b{}", registerBits(type)), added);
      if (name != 't') isOutput ? store(added, type) : load(added, type, name - 'a' + 32 * i);
    }
    return text = count == 0 ? registers[0] : fmt::format("{{{}}}", fmt::join(registers, ", "));
  }

  std::size_t addInput(const std::string& type, int operand, int count) {
    const std::vector<std::uint64_t> values = inputValues(type, operand, count, spread_);
    const std::size_t offset = case_.input.size(), bytes = sizeof(values[0]) * count;
    case_.input.resize(offset + bytes);
    std::memcpy(&case_.input[offset], values.data(), bytes);
    return offset;
  }

  /// Gives the PTX that points %cell at this thread's cell.
  std::string addOutput(const std::string& type) {
    const int bytes = registerBits(type) / 8;
    if (case_.outputBytes == 0) case_.elementBytes = bytes;
    const std::size_t offset = std::exchange(case_.outputBytes, case_.outputBytes + count_ * bytes);
    return fmt::format("mad.wide.u32 %cell, %i, {}, %out; add.u64 %cell, %cell, {};\n", bytes, offset);
  }

  void load(const std::string& name, const std::string& type, int operand) {
    const bool predicate = type == "pred";
    before_ += fmt::format("ld.global.b{} {}, [%own+{}];\n", registerBits(type), predicate ? "%flag" : name,
                           addInput(predicate ? "few" : type, operand, count_));
    if (predicate) before_ += fmt::format("setp.ne.b16 {}, %flag, 0;\n", name);
  }

  void store(const std::string& name, const std::string& type) {
    if (type == "pred") after_ += fmt::format("selp.b16 %flag, 1, 0, {};\n", name);
    after_ += addOutput(type) +
              fmt::format("st.global.b{} [%cell], {};\n", registerBits(type), type == "pred" ? "%flag" : name);
  }

  std::string memoryCell(bool shared, const std::string& type) {
    const std::string value = operand('b', 0, type);
    const int bits = registerBits(type);
    if (!shared) {
      before_ += addOutput(type) + fmt::format("st.global.b{} [%cell], {};\n", bits, value);
      return "%cell";
    }
    before_ += fmt::format(
        ".shared .align 8 .b8 cells[2048]; mov.u32 %slot, cells; mov.u32 %block, %tid.x;\n"
        "mad.lo.u32 %slot, %block, 8, %slot; st.shared.b{} [%slot], {};\n",
        bits, value);
    after_ += fmt::format("ld.shared.b{} {}, [%slot];\n", bits, value);
    store(value, type);
    return "%slot";
  }

  Case case_;
  int count_;
  Spread spread_;
  std::vector<std::string> types_;
  std::map<char, std::string> operands_;
  std::string before_, body_, after_;
};

}  // namespace

std::vector<std::string> formLines() {
  std::vector<std::string> lines = fieldsOf(readText(kData / "forms.txt"), '\n');
  std::erase_if(lines, [](const std::string& line) { return line.empty() || line.starts_with("//"); });
  return lines;
}

Suite formSuite(const std::string& line) {
  Suite suite{".version 8.7\n.target sm_90\n.address_size 64\n"};
  for (const std::string& form : expandAlternatives(line)) {
    const FormKernel kernel(form, fmt::format("form{}", suite.cases.size()));
    suite.ptx += kernel.ptx();
    suite.cases.push_back(kernel.testCase());
  }
  return suite;
}

}  // namespace warpglass::differential
