// Who points where. Writable memory is cut into chunks, and a chunk's index lists its pointers sorted by
// where they lead. Small runs sort within the processor's cache, threads share nothing, and a chunk whose
// index does not fit into the memory allowed is simply indexed again when it is next needed.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "agent/scan/target.h"

namespace blurlan::scan {

inline constexpr int kSlotBits = 16;
inline constexpr uint32_t kChunkSlots = 1 << kSlotBits;

// A pointer's value above the number of its slot in the chunk.
using Link = uint64_t;
constexpr uint64_t ValueOf(Link link) { return link >> kSlotBits; }
constexpr uint32_t SlotOf(Link link) { return link & (kChunkSlots - 1); }

struct Chunk : Range {
  bool root = false;  // Chains start here, and so never pass through.
  bool indexed = false;
  std::vector<Link> links;
};

class PointerIndex {
 public:
  // One for each thread.
  struct Scratch {
    std::vector<uint8_t> bytes;
    std::vector<Link> links, spare;
  };

  PointerIndex(const Target& target, std::span<const Range> roots);

  void AllowBytes(int64_t bytes) { room_bytes_ = bytes; }
  const std::vector<Chunk>& chunks() const { return chunks_; }

  // Puts the chunk's pointers that lead into `wanted`, which is sorted and without overlaps, into `found`.
  // Threads may ask about different chunks.
  void Find(size_t chunk, std::span<const Range> wanted, Scratch& scratch, std::vector<Link>& found);

 private:
  template <typename Word>
  std::span<const Link> Collect(const Chunk& chunk, Scratch& scratch) const;

  const Target& target_;
  std::vector<Chunk> chunks_;
  // Whether anything is mapped in a piece of 64 KiB, folded onto a table. A false yes only wastes an entry.
  std::vector<uint8_t> mapped_;
  Range span_;
  std::atomic<int64_t> room_bytes_ = 0;
};

}  // namespace blurlan::scan
