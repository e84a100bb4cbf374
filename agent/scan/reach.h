// For each number of steps, the pointers from which the goal is that many steps away. It is worked out
// backwards from the goal, and takes at most one bit for each word of memory and step, however many chains
// there are.
#pragma once

#include <cstdint>
#include <vector>

#include "agent/scan/pointer_index.h"
#include "agent/scan/work.h"

namespace blurlan::scan {

struct Pointer {
  uint64_t address = 0;
  uint64_t value = 0;
};

class Reach {
 public:
  Reach(const Target& target, PointerIndex& index, uint64_t goal, uint32_t max_offset)
      : target_(target), index_(index), goal_(goal), max_offset_(max_offset) {}

  // The most that one step takes, and the most that is needed besides while it is added.
  static uint64_t StepBytes(const Target& target);
  static uint64_t WorkBytes(const Target& target, uint32_t max_offset);

  // Goes one step further from the goal. The `last` one needs only the roots. False if nothing leads there.
  bool Extend(bool last, int threads, Progress& progress);

  // Adds the pointers within `range` that are `steps` from the goal, in order: the roots or the others.
  void List(int steps, Range range, bool roots, std::vector<Pointer>& out) const;

 private:
  // A few are kept whole, by slot. Many are kept as bits, and their values are read again.
  struct Marks {
    std::vector<Link> few;
    std::vector<uint64_t> many;
  };

  std::vector<Range> Wanted() const;
  void ListMany(const Chunk& chunk, const Marks& marks, Range slots, std::vector<Pointer>& out) const;

  const Target& target_;
  PointerIndex& index_;
  const uint64_t goal_;
  const uint32_t max_offset_;
  std::vector<std::vector<Marks>> marks_;  // By steps less one, and by chunk.
};

}  // namespace blurlan::scan
