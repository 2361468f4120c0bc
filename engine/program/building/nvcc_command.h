// nvcc's command line, as Makefiles and CMake write it.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "program/building/tools.h"

namespace warpglass::program {

/// Options go by their short names, such as "-arch", however they were spelt.
class NvccCommand {
 public:
  using Names = std::initializer_list<std::string_view>;

  explicit NvccCommand(const Words& arguments);  ///< Reads any --options-file. Throws Refusal.

  const Words& inputs() const { return inputs_; }
  bool has(Names names) const;                                      ///< Any of them.
  std::optional<std::string> valueOf(std::string_view name) const;  ///< The last that was given.
  /// The options as they were spelt, in order.
  Words options() const;
  NvccCommand only(Names names) const;
  NvccCommand without(Names names) const;

  bool isCudaFile(const std::string& input) const;
  /// The PTX that an H100 would take, of all that was asked for: "80", "90a". Retired architectures are raised.
  std::string architecture() const;

 private:
  struct Option {
    std::string name, value;
    Words spelling;
  };

  void read(const Words& arguments, int depth);

  std::vector<Option> options_;
  Words inputs_;
};

}  // namespace warpglass::program
