// Splits PTX into tokens.
#pragma once

#include <cstddef>
#include <string_view>

namespace warpglass::ptx {

class Lexer {
 public:
  enum class Kind { End, Word, Directive, Number, String, Symbol };

  explicit Lexer(std::string_view text) : text_(text) { next(); }

  Kind kind() const { return kind_; }
  std::string_view token() const { return token_; }
  int line() const { return line_; }

  std::string_view next();  ///< Returns the token that it leaves.
  bool accept(std::string_view token);
  void expect(std::string_view token);
  std::string_view expect(Kind kind);
  std::string_view skipPast(char symbol);  ///< Returns all that precedes the symbol.
  [[noreturn]] void unexpected() const;

 private:
  char at(std::size_t position) const { return position < text_.size() ? text_[position] : '\0'; }
  void moveTo(std::size_t position);
  void skipBlanks();
  std::size_t endOfWord() const;
  std::size_t endOfNumber() const;

  std::string_view text_, token_;
  Kind kind_ = Kind::End;
  std::size_t position_ = 0;
  int line_ = 1;
};

}  // namespace warpglass::ptx
