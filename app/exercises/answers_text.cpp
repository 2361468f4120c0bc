#include "exercises/answers_text.h"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <sstream>

#include "warpglass/plain_text.h"

namespace warpglass::exercises {
namespace {

Refusal damagedAnswers() { return Refusal(say("The recorded answers are damaged. Get a fresh copy of the exercise.")); }

// As bytes, since JSON has no NaN, and holds only UTF-8.
std::string toHex(std::span<const std::byte> bytes) {
  std::string digits;
  for (const std::byte byte : bytes) fmt::format_to(std::back_inserter(digits), "{:02x}", static_cast<unsigned>(byte));
  return digits;
}

template <class Bytes>
Bytes fromHex(const std::string& digits) {
  if (digits.size() % 2 != 0) throw damagedAnswers();
  Bytes bytes;
  for (const char* pair = digits.data(); pair != digits.data() + digits.size(); pair += 2) {
    std::uint8_t byte = 0;
    if (std::from_chars(pair, pair + 2, byte, 16).ptr != pair + 2) throw damagedAnswers();
    bytes.push_back(static_cast<typename Bytes::value_type>(byte));
  }
  return bytes;
}

Array parseArray(const nlohmann::json& json) {
  const auto type = fromName<DataType>(json.at("type").get<std::string>());
  if (!type) throw damagedAnswers();
  Array array{*type, json.at("shape").get<std::vector<std::int64_t>>(),
              fromHex<std::vector<std::byte>>(json.at("bytes").get<std::string>())};
  std::int64_t bytes = sizeOf(*type);
  for (const std::int64_t size : array.shape) {
    if (size < 1 || size > std::ssize(array.bytes) / bytes) throw damagedAnswers();
    bytes *= size;
  }
  if (bytes != std::ssize(array.bytes)) throw damagedAnswers();
  return array;
}

Answer parseAnswer(const nlohmann::json& json) {
  Answer answer{json.at("size").get<std::string>()};
  for (const auto& [name, array] : json.at("buffers").items()) answer.buffers[name] = parseArray(array);
  if (json.contains("output")) answer.output = fromHex<std::string>(json["output"].get<std::string>());
  if (json.contains("estimated_us")) answer.estimatedUs = json["estimated_us"].get<double>();
  return answer;
}

}  // namespace

std::string formatAnswers(const Answers& answers) {
  std::string text;
  for (const Answer& answer : answers) {
    nlohmann::ordered_json json{{"size", answer.arguments}, {"buffers", nlohmann::ordered_json::object()}};
    for (const auto& [name, array] : answer.buffers) {
      json["buffers"][printable(name)] = {
          {"type", nameOf(array.type)}, {"shape", array.shape}, {"bytes", toHex(array.bytes)}};
    }
    if (answer.output) json["output"] = toHex(std::as_bytes(std::span(*answer.output)));
    if (answer.estimatedUs) json["estimated_us"] = *answer.estimatedUs;
    text += json.dump() + '\n';
  }
  return text;
}

Answers parseAnswers(const std::string& text) {
  Answers answers;
  std::istringstream lines(text);
  try {
    for (std::string line; std::getline(lines, line);) {
      if (!trimmed(line).empty()) answers.push_back(parseAnswer(nlohmann::json::parse(line)));
    }
  } catch (const nlohmann::json::exception&) {
    throw damagedAnswers();
  }
  return answers;
}

}  // namespace warpglass::exercises
