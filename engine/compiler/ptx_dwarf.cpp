#include "compiler/ptx_dwarf.h"

#include <cstring>

#include "ptx/outline.h"
#include "warpglass/launch.h"

namespace warpglass {
namespace {

/// The least that libelf takes: a header, the sections, their names and their table.
std::string elfImageOf(const std::map<std::string_view, std::string>& sections) {
  std::string image(sizeof(Elf64_Ehdr), '\0'), names(1, '\0');
  std::vector<Elf64_Shdr> table(1);
  for (const auto& [name, bytes] : sections) {
    table.push_back({.sh_name = static_cast<Elf64_Word>(names.size()),
                     .sh_type = SHT_PROGBITS,
                     .sh_offset = image.size(),
                     .sh_size = bytes.size()});
    names.append(name).push_back('\0');
    image += bytes;
  }
  table.push_back({.sh_type = SHT_STRTAB, .sh_offset = image.size(), .sh_size = names.size()});
  image += names;
  image.resize(roundUp(std::ssize(image), alignof(Elf64_Shdr)));

  const Elf64_Ehdr header{.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                          .e_type = ET_EXEC,
                          .e_machine = EM_CUDA,
                          .e_version = EV_CURRENT,
                          .e_shoff = image.size(),
                          .e_ehsize = sizeof(Elf64_Ehdr),
                          .e_shentsize = sizeof(Elf64_Shdr),
                          .e_shnum = static_cast<Elf64_Half>(table.size()),
                          .e_shstrndx = static_cast<Elf64_Half>(table.size() - 1)};
  std::memcpy(image.data(), &header, sizeof header);
  return image.append(reinterpret_cast<const char*>(table.data()), table.size() * sizeof(Elf64_Shdr));
}

}  // namespace

PtxDwarf::PtxDwarf(const ptx::Unit& outline) {
  [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
  ptx::AssembledSections sections = ptx::assembleSections(outline);
  symbols_ = std::move(sections.symbols);
  image_ = elfImageOf(sections.bytes);
  elf_.reset(elf_memory(image_.data(), image_.size()));
  if (elf_) dwarf_.reset(dwarf_begin_elf(elf_.get(), DWARF_C_READ, nullptr));
}

std::string PtxDwarf::symbolAt(std::uint64_t address) const {
  return address < symbols_.size() ? symbols_[address] : std::string();
}

}  // namespace warpglass
