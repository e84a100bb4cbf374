// A way from static data to an address, written as in the profile: [[0x11aa04c] + 0xc90] + 0x30. One that
// starts in a module which moves between runs names it: [["host" + 0x4040] + 0x18] + 0x8.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agent/scan/target.h"

namespace blurlan::scan {

struct Chain {
  std::string module;             // Empty if `root` is an address.
  uint64_t root = 0;              // Otherwise it is counted from the module's start.
  std::vector<uint64_t> offsets;  // For each: read a pointer, and add this.

  bool operator==(const Chain&) const = default;
};

// A chain without steps, in the form that holds in the next run too if there is one.
Chain ChainAt(const Target& target, uint64_t address);

std::string Spell(const Chain& chain);
std::optional<Chain> ParseChain(std::string_view text);

// Absent if the module is not loaded, or a link is null or unreadable.
std::optional<uint64_t> Resolve(const Chain& chain, const Target& target);

}  // namespace blurlan::scan
