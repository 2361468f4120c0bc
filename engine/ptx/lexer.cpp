#include "ptx/lexer.h"

#include <algorithm>

#include "ptx/syntax.h"

namespace warpglass::ptx {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$'; }

}  // namespace

void refuse(int ptxLine, const Text& cause) {
  throw Refusal(say("Cannot read line %1 of the PTX: %2", ptxLine, cause));
}

void Lexer::moveTo(std::size_t position) {
  position = std::min(position, text_.size());
  line_ += static_cast<int>(std::count(text_.begin() + position_, text_.begin() + position, '\n'));
  position_ = position;
}

void Lexer::skipBlanks() {
  while (position_ < text_.size()) {
    const char c = text_[position_];
    if (c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\0') {
      line_ += c == '\n';
      ++position_;
    } else if (c == '/' && at(position_ + 1) == '/') {
      position_ = std::min(text_.find('\n', position_), text_.size());
    } else if (c == '/' && at(position_ + 1) == '*') {
      moveTo(std::min(text_.find("*/", position_ + 2), text_.size()) + 2);
    } else {
      return;
    }
  }
}

// An opcode keeps its modifiers ("cp.async.ca.shared::cta"), while each directive of ".reg.b32" stands alone.
std::size_t Lexer::endOfWord() const {
  std::size_t end = position_ + 1;
  for (;;) {
    const char c = at(end);
    if (isLetter(c) || isDigit(c) || (c == '.' && kind_ == Kind::Word)) {
      ++end;
    } else if (c == ':' && at(end + 1) == ':') {
      end += 2;
    } else {
      return end;
    }
  }
}

std::size_t Lexer::endOfNumber() const {
  const bool decimal = !isLetter(at(position_ + 1)) || (at(position_ + 1) | ' ') == 'e';
  std::size_t end = position_ + 1;
  for (;; ++end) {
    const char c = at(end);
    const bool exponentSign = decimal && (c == '-' || c == '+') && (at(end - 1) | ' ') == 'e';
    if (!isLetter(c) && !isDigit(c) && c != '.' && !exponentSign) return end;
  }
}

std::string_view Lexer::next() {
  const std::string_view left = token_;
  skipBlanks();
  const char c = at(position_);
  std::size_t end = position_ + 1;
  if (position_ == text_.size()) {
    kind_ = Kind::End;
    end = position_;
  } else if (isLetter(c) || c == '%' || c == '.') {
    kind_ = c == '.' ? Kind::Directive : Kind::Word;
    end = endOfWord();
  } else if (isDigit(c)) {
    kind_ = Kind::Number;
    end = endOfNumber();
  } else if (c == '"') {
    kind_ = Kind::String;
    while (end < text_.size() && text_[end] != '"') end += text_[end] == '\\' ? 2 : 1;
    end = std::min(end + 1, text_.size());
  } else {
    kind_ = Kind::Symbol;
  }
  token_ = text_.substr(position_, end - position_);
  position_ = end;
  return left;
}

bool Lexer::accept(std::string_view token) {
  if (token_ != token) return false;
  next();
  return true;
}

void Lexer::expect(std::string_view token) {
  if (!accept(token)) unexpected();
}

std::string_view Lexer::expect(Kind kind) {
  if (kind_ != kind) unexpected();
  return next();
}

std::string_view Lexer::skipPast(char symbol) {
  const char* const start = token_.data();
  if (token_ != std::string_view(&symbol, 1)) {
    moveTo(text_.find(symbol, position_));
    next();
  }
  const std::string_view skipped(start, token_.data() - start);
  expect({&symbol, 1});
  return skipped;
}

void Lexer::unexpected() const {
  refuse(line_,
         kind_ == Kind::End ? say("the text ends too early.") : say("“%1” is out of place.", token_.substr(0, 40)));
}

}  // namespace warpglass::ptx
