#include "program/building/elf_file.h"

#include <fcntl.h>
#include <gelf.h>

#include <functional>
#include <memory>

#include "core/descriptor.h"

namespace warpglass::program {
namespace {

struct Section {
  Elf* file;
  Elf_Scn* contents;
  GElf_Shdr header;
  std::string_view name;
};

void forEachSection(const std::filesystem::path& path, const std::function<void(const Section&)>& visit) {
  const FileDescriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> file(elf_begin(descriptor.number(), ELF_C_READ, nullptr), elf_end);
  std::size_t names = 0;
  if (!file || elf_getshdrstrndx(file.get(), &names) != 0) return;
  for (Elf_Scn* contents = nullptr; (contents = elf_nextscn(file.get(), contents)) != nullptr;) {
    GElf_Shdr header{};
    const char* name = gelf_getshdr(contents, &header) ? elf_strptr(file.get(), names, header.sh_name) : nullptr;
    if (name) visit({file.get(), contents, header, name});
  }
}

}  // namespace

std::string sectionOf(const std::filesystem::path& file, std::string_view name) {
  std::string bytes;
  forEachSection(file, [&](const Section& section) {
    const Elf_Data* data = section.name == name ? elf_rawdata(section.contents, nullptr) : nullptr;
    if (data && data->d_buf) bytes.append(static_cast<const char*>(data->d_buf), data->d_size);
  });
  return bytes;
}

std::vector<std::string> exportedFunctionsOf(const std::filesystem::path& library) {
  std::vector<std::string> names;
  forEachSection(library, [&](const Section& section) {
    Elf_Data* symbols = section.header.sh_type == SHT_DYNSYM ? elf_getdata(section.contents, nullptr) : nullptr;
    GElf_Sym symbol{};
    for (int index = 0; symbols && gelf_getsym(symbols, index, &symbol); ++index) {
      const char* name = elf_strptr(section.file, section.header.sh_link, symbol.st_name);
      const int type = GELF_ST_TYPE(symbol.st_info);
      if (name && symbol.st_shndx != SHN_UNDEF && (type == STT_FUNC || type == STT_GNU_IFUNC)) names.emplace_back(name);
    }
  });
  return names;
}

}  // namespace warpglass::program
