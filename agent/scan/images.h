// A module's extent, from its header in memory. The system's list of mappings does not give it: zeroed data
// has no file behind it, and Wine copies the sections that are not aligned to pages in their file.
#pragma once

#include <cstdint>
#include <optional>

#include "agent/scan/target.h"

namespace blurlan::scan {

// Both leave the name empty.
std::optional<Module> WindowsImageAt(const Target& target, uint64_t base);
std::optional<Module> ElfImageAt(const Target& target, uint64_t base);

}  // namespace blurlan::scan
