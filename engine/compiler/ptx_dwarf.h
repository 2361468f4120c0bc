// Opens the DWARF that a debug build's PTX carries as text.
#pragma once

#include <elfutils/libdw.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "ptx/syntax.h"

namespace warpglass {

/// The machine code's DWARF speaks of machine addresses, which the simulator lacks. So the PTX's own sections are
/// assembled here for libdw, with each label's address being its line in the PTX.
class PtxDwarf {
 public:
  explicit PtxDwarf(const ptx::Unit& outline);

  Dwarf* get() const { return dwarf_.get(); }         ///< Null if the PTX has no DWARF.
  std::string symbolAt(std::uint64_t address) const;  ///< The PTX variable that an address in the DWARF stands for.

 private:
  std::vector<std::string> symbols_;
  std::string image_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_{nullptr, dwarf_end};
};

}  // namespace warpglass
