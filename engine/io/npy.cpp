// NumPy's format: a magic string, a version, a Python dictionary that describes the array, and the elements.
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

#include "core/arithmetic.h"
#include "io/array_formats.h"

namespace warpglass {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t kMaxAxes = 32;

template <class From, class To>
void convert(const std::byte* from, std::byte* to) {
  From value{};
  std::memcpy(&value, from, sizeof value);
  const auto converted = static_cast<To>(value);
  std::memcpy(to, &converted, sizeof converted);
}

struct ElementFormat {
  std::string_view code;
  std::int64_t bytes;
  DataType type;
  void (*convert)(const std::byte* from, std::byte* to) = nullptr;  ///< None where the bytes are the type's own.
};

constexpr auto kFormats = std::to_array<ElementFormat>({
    {"f2", 2, DataType::F16},
    {"f4", 4, DataType::F32},
    {"f8", 8, DataType::F64},
    {"i1", 1, DataType::I8},
    {"u1", 1, DataType::U8},
    {"i4", 4, DataType::I32},
    {"u4", 4, DataType::U32},
    {"i8", 8, DataType::I64},
    {"u8", 8, DataType::U64},
    {"b1", 1, DataType::U8},
    {"i2", 2, DataType::I32, convert<std::int16_t, std::int32_t>},
    {"u2", 2, DataType::U32, convert<std::uint16_t, std::uint32_t>},
    {"f16", 16, DataType::F64, convert<long double, double>},
});

struct Header {
  ElementFormat element;
  bool bigEndian = false, fortranOrder = false;
  std::vector<std::int64_t> shape;
};

class HeaderReader {
 public:
  HeaderReader(std::string_view text, const std::string& name) : text_(text), name_(name) {}

  Header read() const {
    std::string_view code = elementCode();
    const bool bigEndian = code.starts_with('>');
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    const auto* format = std::ranges::find(kFormats, code, &ElementFormat::code);
    if (format == kFormats.end()) {
      throw Refusal(
          say("%1 holds elements of NumPy's type %2, which are not real numbers. Convert the array with "
              "astype('float32') before saving it.",
              name_, code.substr(0, 16)));
    }
    const std::string_view order = valueOf("fortran_order");
    if (!order.starts_with("True") && !order.starts_with("False")) throw damaged("fortran_order");
    return {*format, bigEndian, order.starts_with("True"), shape()};
  }

 private:
  static std::string_view after(std::string_view text, std::string_view skipped) {
    return text.substr(std::min(text.find_first_not_of(skipped), text.size()));
  }

  Refusal damaged(std::string_view key) const {
    return Refusal(say("The header of %1 is damaged: its '%2' cannot be read.", name_, key));
  }

  /// The rest of the header, from this key's value on.
  std::string_view valueOf(std::string_view key) const {
    const std::size_t colon = text_.find(':', text_.find(key));
    if (colon == std::string_view::npos) throw damaged(key);
    return after(text_.substr(colon + 1), " ");
  }

  std::string_view elementCode() const {
    const std::string_view value = valueOf("descr");
    if (value.starts_with('[')) {
      throw Refusal(say("%1 holds records with named fields. Save one field as a plain array.", name_));
    }
    const std::size_t end = value.find_first_of("'\"", 1);
    if (end == std::string_view::npos) throw damaged("descr");
    return value.substr(1, end - 1);
  }

  std::vector<std::int64_t> shape() const {
    std::string_view rest = valueOf("shape");
    if (!rest.starts_with('(')) throw damaged("shape");
    std::vector<std::int64_t> sizes;
    // Python 2 wrote an L after each size.
    for (rest = after(rest.substr(1), " "); !rest.starts_with(')'); rest = after(rest, "L, ")) {
      std::int64_t size = 0;
      const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), size);
      if (error != std::errc() || size < 0 || sizes.size() == kMaxAxes) throw damaged("shape");
      sizes.push_back(size);
      rest.remove_prefix(end - rest.data());
    }
    if (sizes.empty()) sizes.push_back(1);
    return sizes;
  }

  std::string_view text_;
  const std::string& name_;
};

/// Removes the preamble and the header from `bytes`, and gives the header.
std::string_view takeHeader(std::string_view& bytes, const std::string& name) {
  if (!bytes.starts_with(kNpyMagic)) {
    throw Refusal(say("%1 is not a .npy file: it does not begin as the files of numpy.save do.", name));
  }
  std::size_t at = kNpyMagic.size();
  const auto take = [&](std::size_t count) {
    if (bytes.size() - at < count) {
      throw Refusal(
          say("%1 is truncated: its header needs %2 bytes, and the file has %3.", name, at + count, bytes.size()));
    }
    at += count;
    return bytes.substr(at - count, count);
  };
  const int version = static_cast<unsigned char>(take(2).front());
  if (version < 1 || version > 3) {
    throw Refusal(say("%1 is in version %2 of the .npy format; Warpglass reads versions 1 to 3.", name, version));
  }
  const std::string_view lengthBytes = take(version == 1 ? 2 : 4);
  std::uint32_t length = 0;
  std::memcpy(&length, lengthBytes.data(), lengthBytes.size());
  const std::string_view header = take(length);
  bytes.remove_prefix(at);
  return header;
}

/// Where the element with this index in C order lies in a file in Fortran order.
std::int64_t fortranPosition(std::int64_t index, const std::vector<std::int64_t>& shape) {
  std::int64_t position = 0;
  for (auto size = shape.rbegin(); size != shape.rend(); ++size) {
    position = position * *size + index % *size;
    index /= *size;
  }
  return position;
}

std::vector<std::byte> elementsOf(const Header& header, const std::byte* data, std::int64_t count) {
  const ElementFormat& format = header.element;
  if (!header.bigEndian && !header.fortranOrder && !format.convert) return {data, data + count * format.bytes};

  const std::int64_t targetBytes = sizeOf(format.type);
  std::vector<std::byte> elements(count * targetBytes);
  for (std::int64_t index = 0; index < count; ++index) {
    const std::int64_t position = header.fortranOrder ? fortranPosition(index, header.shape) : index;
    std::array<std::byte, 16> element{};
    std::copy_n(data + position * format.bytes, format.bytes, element.begin());
    if (header.bigEndian) std::reverse(element.begin(), element.begin() + format.bytes);
    if (format.convert) format.convert(element.data(), element.data());
    std::copy_n(element.begin(), targetBytes, elements.begin() + index * targetBytes);
  }
  return elements;
}

}  // namespace

Array parseNpy(std::string_view bytes, const std::string& name) {
  const Header header = HeaderReader(takeHeader(bytes, name), name).read();
  std::int64_t count = 1;
  for (const std::int64_t size : header.shape) count = saturatingProduct({count, size});
  if (count == 0 || count > kMaxElements) {
    throw Refusal(say("%1 has the shape %2. A tensor has from 1 to %3 elements.", name, formatShape(header.shape),
                      grouped(kMaxElements)));
  }
  if (const std::int64_t needed = count * header.element.bytes; std::ssize(bytes) < needed) {
    throw Refusal(say("%1 is truncated: its shape, %2, needs %3 bytes of data, and the file has %4.", name,
                      formatShape(header.shape), needed, bytes.size()));
  }
  return {header.element.type, header.shape,
          elementsOf(header, reinterpret_cast<const std::byte*>(bytes.data()), count)};
}

std::vector<std::int64_t> parseNpyShape(std::string_view bytes, const std::string& name) {
  return HeaderReader(takeHeader(bytes, name), name).read().shape;
}

std::string npyHeader(const Array& array) {
  constexpr std::size_t kPreambleBytes = 10, kAlignment = 64;
  const auto* format = std::ranges::find(kFormats, array.type, &ElementFormat::type);
  std::string text =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}", format->bytes == 1 ? '|' : '<',
                  format->code, fmt::join(array.shape, ", "), array.shape.size() == 1 ? "," : "");
  text.append(kAlignment - 1 - (kPreambleBytes + text.size()) % kAlignment, ' ') += '\n';
  const std::array<char, 4> versionAndLength{1, 0, static_cast<char>(text.size()), static_cast<char>(text.size() >> 8)};
  return std::string(kNpyMagic).append(versionAndLength.data(), versionAndLength.size()) + text;
}

}  // namespace warpglass
