#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <ostream>
#include <vector>

#include "agent/scan/chain.h"
#include "agent/scan/target.h"

namespace blurlan::scan {

inline constexpr int kMaxDepth = 8;

struct PointerLimits {
  int depth = 5;
  uint32_t max_offset = 0x1000;
  uint32_t chains = 1'000'000;
  uint32_t memory_mb = 1024;
  int threads = 1;
};

// A chain in little room. Shorter ones sort first, and then those with the smaller offsets, as a large offset
// is likelier to reach into a neighbouring object by chance.
struct FoundChain {
  uint32_t steps = 0;
  uint32_t offset_sum = 0;
  uint64_t root = 0;
  std::array<uint32_t, kMaxDepth> offsets{};

  auto operator<=>(const FoundChain&) const = default;
  Chain ToChain(const Target& target) const;
};

struct FoundChains {
  std::vector<FoundChain> chains;  // Sorted.
  bool cut = false;                // There may be more.
};

// All chains from `roots` to `goal`, but for those that go round in a circle or through another root.
// `log` may be null.
FoundChains ScanPointers(const Target& target, const std::vector<Range>& roots, uint64_t goal,
                         const PointerLimits& limits, std::ostream* log);

}  // namespace blurlan::scan
