// A value scan goes through memory a block at a time, so its own memory does not grow with the target's.
#pragma once

#include <cstdint>
#include <vector>

#include "agent/scan/target.h"
#include "agent/scan/value.h"

namespace blurlan::scan {

inline constexpr uint32_t kBlockBytes = 1 << 16;

// The places in a block that may still hold the value.
struct Block {
  uint32_t object = 0;            // In a scan that is limited to objects, which one.
  uint64_t start = 0;             // From that object's start; otherwise an address.
  std::vector<uint16_t> offsets;  // From `start`, rising.
  std::vector<uint8_t> values;    // As last seen, one after another.
};

// Every `step`th place of `bytes`, with values that mean nothing yet.
void FillBlock(Block& block, uint32_t bytes, uint32_t step, Type type);

// Reads the block again, with `start` counted from `base`, and keeps what is readable and meets the
// condition.
void Narrow(Block& block, uint64_t base, const Target& target, Type type, const Condition& condition);

}  // namespace blurlan::scan
