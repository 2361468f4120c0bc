#include "host_code/writer.h"

#include <algorithm>
#include <cmath>

#include "core/strings.h"
#include "operations/tensors.h"

namespace warpglass::host_code {

void Writer::addLine(std::string text) {
  constexpr std::size_t kWidth = 88;
  const std::string hanging(text.find_first_not_of(' ') + 4, ' ');
  while (text.size() > kWidth) {
    const std::size_t comma = text.rfind(", ", kWidth);
    if (comma == std::string::npos || comma < hanging.size() || contains(text.substr(0, comma), "//")) break;
    body_ += "  " + text.substr(0, comma + 1) + "\n";
    text.replace(0, comma + 2, hanging);
  }
  body_ += "  " + text + "\n";
}

void Writer::paragraph(std::string_view comment) { body_ += (body_.empty() ? "  " : "\n  ") + commentLine(comment); }

std::string Writer::nameOf(std::size_t tensor) const {
  const std::string& name = plan_.tensors[tensor].name;
  return isIdentifier(name) ? name : fmt::format("buffer{}", tensor);
}

std::string Writer::pointer(const Pointer& place) const {
  const std::string start = "d_" + nameOf(place.tensor);
  const std::int64_t elements = place.offsetBytes / sizeOf(plan_.tensors[place.tensor].type);
  return elements == 0 ? start : fmt::format("{} + {}", start, elements);
}

std::string Writer::leadingDimension(const Pointer& matrix, std::int64_t planned) const {
  const TensorInfo& tensor = plan_.tensors[matrix.tensor];
  if (!operations::isPitched(tensor)) return std::to_string(planned);
  return fmt::format("int({}Pitch / sizeof({}))", nameOf(matrix.tensor), cudaTypeName(tensor.type));
}

bool Writer::usesStreams() const {
  return std::ranges::any_of(
      plan_.steps, [](const Step& step) { return step.stream != 0 || std::holds_alternative<CopyStep>(step.action); });
}

std::string literal(DataType type, double value) {
  if (isInteger(type)) return fmt::format("{:.0f}{}", value, value >= 0x1p63 ? "ull" : "");
  const bool wide = type == DataType::F64;
  const double held = roundTo(type, value);
  if (std::isnan(held)) return "NAN";
  if (std::isinf(held)) return held < 0 ? "-INFINITY" : "INFINITY";
  const std::string digits = wide ? fmt::format("{}", held) : fmt::format("{}", static_cast<float>(held));
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0" : "") + (wide ? "" : "f");
}

std::string commentLine(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(safe, [](unsigned char letter) { return letter < ' ' || letter == '\\'; }, ' ');
  return "// " + safe + "\n";
}

}  // namespace warpglass::host_code
