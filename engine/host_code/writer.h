// The main function of a host program, as it is being written, and what it needs around it.
#pragma once

#include <fmt/core.h>

#include <set>
#include <string>

#include "plan/plan.h"

namespace warpglass::host_code {

/// What a program holds only if its main function uses it.
enum class Extra { Cublas, Cudnn, Cub, Cusparse, Random, AnyPointer, TensorMap, CublasLt, CudnnGraph, Search };

class Writer {
 public:
  explicit Writer(const Plan& plan) : plan_(plan) {}

  const Plan& plan() const { return plan_; }
  const std::string& body() const { return body_; }
  const std::set<Extra>& extras() const { return extras_; }
  /// True the first time.
  bool need(Extra extra) { return extras_.insert(extra).second; }

  /// Adds an indented line, folded after commas if it is long.
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    addLine(fmt::format(pattern, std::forward<Arguments>(arguments)...));
  }
  /// Starts a paragraph with a comment.
  void paragraph(std::string_view comment);

  /// The tensor's name, as part of an identifier.
  std::string nameOf(std::size_t tensor) const;
  std::string pointer(const Pointer& place) const;
  /// By the pitch that the device gives, if the matrix has one.
  std::string leadingDimension(const Pointer& matrix, std::int64_t planned) const;
  bool usesStreams() const;

 private:
  void addLine(std::string text);

  const Plan& plan_;
  std::string body_;
  std::set<Extra> extras_;
};

std::string literal(DataType type, double value);
/// On one line, whatever the user's text in it holds.
std::string commentLine(std::string_view text);

// A tensor's life. `symbol` is how a variable of the kernel's file is spelt.
void writeAllocation(Writer& writer, std::size_t tensor, const std::string& symbol);
void writeCopy(Writer& writer, const CopyStep& copy, int stream);
void writeResult(Writer& writer, std::size_t tensor, const std::string& symbol);
void writeRelease(Writer& writer, std::size_t tensor);

// The part of a search that follows the library's plain calls. It adds to the program's `ways`, and runs the fastest.
void writeSearch(Writer& writer, const GemmCall& call);
void writeSearch(Writer& writer, const ConvCall& call);

void writeCall(Writer& writer, const GemmCall& call, int stream);
void writeCall(Writer& writer, const GeamCall& call, int stream);
void writeCall(Writer& writer, const GemvCall& call, int stream);
void writeCall(Writer& writer, const ConvCall& call, int stream);
void writeCall(Writer& writer, const CubCall& call, int stream);
void writeCall(Writer& writer, const SoftmaxCall& call, int stream);
void writeCall(Writer& writer, const SpmvCall& call, int stream);

}  // namespace warpglass::host_code
