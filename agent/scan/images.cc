#include "agent/scan/images.h"

#include <algorithm>

namespace blurlan::scan {

// The offsets are those of Microsoft's "PE Format", and alike in PE32 and PE32+.
std::optional<Module> WindowsImageAt(const Target& target, uint64_t base) {
  constexpr uint16_t kMz = 0x5a4d;
  constexpr uint32_t kPe = 0x4550;
  constexpr uint16_t kPe32 = 0x10b;
  constexpr uint16_t kPe32Plus = 0x20b;
  constexpr uint16_t kRelocationsStripped = 0x1;
  constexpr uint16_t kDll = 0x2000;
  constexpr uint16_t kDynamicBase = 0x40;

  if (target.Get<uint16_t>(base) != kMz) return std::nullopt;
  const uint64_t header = base + target.Get<uint32_t>(base + 0x3c).value_or(0);
  if (target.Get<uint32_t>(header) != kPe) return std::nullopt;
  const uint64_t optional = header + 24;
  const uint16_t flags = target.Get<uint16_t>(header + 22).value_or(0);
  const uint16_t magic = target.Get<uint16_t>(optional).value_or(0);
  const uint32_t image_bytes = target.Get<uint32_t>(optional + 56).value_or(0);
  const uint16_t loader_flags = target.Get<uint16_t>(optional + 70).value_or(0);
  if ((magic != kPe32 && magic != kPe32Plus) || image_bytes == 0) return std::nullopt;

  Module module = {{base, base + image_bytes}};
  module.windows = true;
  module.program = (flags & kDll) == 0;
  module.fixed =
      module.program && ((loader_flags & kDynamicBase) == 0 || (flags & kRelocationsStripped) != 0);
  module.pointer_bytes = magic == kPe32 ? 4 : 8;
  return module;
}

// The offsets are those of elf(5). Only the width of addresses differs between the two classes.
std::optional<Module> ElfImageAt(const Target& target, uint64_t base) {
  constexpr uint32_t kElf = 0x464c457f;
  constexpr uint16_t kNotRelocatable = 2;
  constexpr uint32_t kLoad = 1;

  if (target.Get<uint32_t>(base) != kElf) return std::nullopt;
  const int width = target.Get<uint8_t>(base + 4) == 2 ? 8 : 4;
  const auto word = [&](uint64_t address) {
    uint64_t value = 0;
    return target.Read(address, &value, width) ? value : 0;
  };
  const uint64_t table = base + word(base + 24 + width);
  const uint16_t entry_bytes = target.Get<uint16_t>(base + 30 + 3 * width).value_or(0);
  const uint16_t entries = target.Get<uint16_t>(base + 32 + 3 * width).value_or(0);
  Range linked = {UINT64_MAX, 0};
  for (uint64_t n = 0; n < entries; ++n) {
    const uint64_t entry = table + n * entry_bytes;
    if (target.Get<uint32_t>(entry) != kLoad) continue;
    const uint64_t address = word(entry + 2 * width);
    linked.begin = std::min(linked.begin, address / kPageBytes * kPageBytes);
    linked.end = std::max(linked.end, address + word(entry + 5 * width));
  }
  if (linked.begin >= linked.end) return std::nullopt;

  Module module = {{base, base + linked.end - linked.begin}};
  module.fixed = target.Get<uint16_t>(base + 16) == kNotRelocatable;
  module.pointer_bytes = width;
  return module;
}

}  // namespace blurlan::scan
