#include "program/runtime/fat_binary.h"

#include <fatbinary_section.h>

#include <cstring>

namespace warpglass::runtime {
namespace {

constexpr int kMaxLinkedUnits = 4096, kMaxImages = 64;
constexpr std::int64_t kMaxLinkedPtxBytes = 4 * sim::kMaxPtxBytes;

struct FatHeader {
  static constexpr std::uint32_t kMagic = 0xba55ed50;
  std::uint32_t magic;
  std::uint16_t version, headerBytes;
  std::uint64_t imageBytes;
};

struct ImageHeader {
  static constexpr std::uint16_t kPtx = 1;
  std::uint16_t kind, version;
  std::uint32_t headerBytes;
  std::uint64_t bytes;
};

void addPtxOf(Call& call, Address fatBinary, std::vector<std::string>& texts, std::int64_t& room) {
  const auto header = call.get(Pointer<FatHeader>{fatBinary});
  if (header.magic != FatHeader::kMagic) return;
  std::uint64_t offset = 0;
  for (int count = 0; count < kMaxImages && offset < header.imageBytes; ++count) {
    const Address start = fatBinary + header.headerBytes + offset;
    const auto image = call.get(Pointer<ImageHeader>{start});
    offset += image.headerBytes + image.bytes;
    if (image.kind != ImageHeader::kPtx) continue;
    const std::int64_t bytes = sizeFrom(image.bytes);
    if (bytes > sim::kMaxPtxBytes) lack(say("more than %1 of PTX in one file", byteSize(sim::kMaxPtxBytes)));
    room -= bytes;
    if (room < 0) lack(say("more than %1 of PTX in one link", byteSize(kMaxLinkedPtxBytes)));
    std::string& text = texts.emplace_back(bytes, '\0');
    call.read(start + image.headerBytes, std::as_writable_bytes(std::span(text)));
    text.resize(std::strlen(text.c_str()));
    return;
  }
}

}  // namespace

std::vector<std::string> ptxOfWrapper(Call& call, Address address) {
  const auto wrapper = call.get(Pointer<__fatBinC_Wrapper_t>{address});
  std::vector<std::string> texts;
  std::int64_t room = kMaxLinkedPtxBytes;
  if (wrapper.version != FATBINC_LINK_VERSION) {
    addPtxOf(call, addressOf(wrapper.data), texts, room);
    return texts;
  }
  for (int index = 0; index < kMaxLinkedUnits; ++index) {
    const Address linked = call.get(Pointer<Address>{addressOf(wrapper.filename_or_fatbins) + index * sizeof(Address)});
    if (linked == 0) break;
    addPtxOf(call, linked, texts, room);
  }
  return texts;
}

}  // namespace warpglass::runtime
