#include "agent/scan/reach.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace blurlan::scan {
namespace {

constexpr uint64_t kMaxRanges = 1 << 21;

uint64_t WritableBytes(const Target& target) {
  uint64_t bytes = 0;
  for (const Region& region : target.regions) bytes += region.writable ? region.end - region.begin : 0;
  return bytes;
}

template <typename Visit>
void ForEachBit(const std::vector<uint64_t>& bits, Range slots, Visit visit) {
  for (uint64_t first = slots.begin / 64 * 64; first < slots.end; first += 64) {
    for (uint64_t word = bits[first / 64]; word != 0; word &= word - 1) {
      const uint64_t slot = first + std::countr_zero(word);
      if (slots.Holds(slot)) visit(slot);
    }
  }
}

}  // namespace

uint64_t Reach::StepBytes(const Target& target) { return WritableBytes(target) / target.pointer_bytes / 8; }

uint64_t Reach::WorkBytes(const Target& target, uint32_t max_offset) {
  return 2 * sizeof(Range) * std::min(kMaxRanges, WritableBytes(target) / (max_offset + 1));
}

std::vector<Range> Reach::Wanted() const {
  std::vector<Range> wanted;
  // With a tiny offset limit, close ranges merge to bound their number. That only adds dead ends.
  const uint64_t spacing = WritableBytes(target_) / kMaxRanges;
  const auto add = [&](uint64_t address) {
    const uint64_t begin = address - std::min<uint64_t>(address, max_offset_);
    if (wanted.empty() || (begin > wanted.back().end && begin - wanted.back().begin > spacing))
      wanted.push_back({begin});
    wanted.back().end = address + 1;
  };
  if (marks_.empty()) add(goal_);
  for (size_t number = 0; !marks_.empty() && number < marks_.back().size(); ++number) {
    const Chunk& chunk = index_.chunks()[number];
    const Marks& marks = marks_.back()[number];
    if (chunk.root) continue;
    const auto add_slot = [&](uint64_t slot) { add(chunk.begin + slot * target_.pointer_bytes); };
    for (const Link link : marks.few) add_slot(SlotOf(link));
    ForEachBit(marks.many, {0, marks.many.size() * 64}, add_slot);
  }
  return wanted;
}

bool Reach::Extend(bool last, int threads, Progress& progress) {
  const std::vector<Range> wanted = Wanted();
  if (wanted.empty()) return false;
  std::vector<Marks>& step = marks_.emplace_back(index_.chunks().size());
  InParallel(step.size(), threads, progress, [&](const NextTask& next) {
    PointerIndex::Scratch scratch;
    std::vector<Link> found;
    for (size_t number = 0; next(number);) {
      const Chunk& chunk = index_.chunks()[number];
      if (last && !chunk.root) continue;
      index_.Find(number, wanted, scratch, found);
      Marks& marks = step[number];
      const size_t words = ((chunk.end - chunk.begin) / target_.pointer_bytes + 63) / 64;
      if (found.size() <= words) {
        marks.few = found;
        std::ranges::sort(marks.few, {}, SlotOf);
      } else {
        marks.many.resize(words);
        for (const Link link : found) marks.many[SlotOf(link) / 64] |= 1ULL << SlotOf(link) % 64;
      }
    }
  });
  return true;
}

void Reach::List(int steps, Range range, bool roots, std::vector<Pointer>& out) const {
  const std::vector<Chunk>& chunks = index_.chunks();
  const int shift = target_.pointer_bytes == 4 ? 2 : 3;
  auto chunk = std::ranges::upper_bound(chunks, range.begin, {}, &Chunk::end);
  for (; chunk != chunks.end() && chunk->begin < range.end; ++chunk) {
    if (chunk->root != roots) continue;
    const auto slot_from = [&](uint64_t address) {
      return (std::clamp(address, chunk->begin, chunk->end) - chunk->begin + target_.pointer_bytes - 1) >>
             shift;
    };
    const Range slots = {slot_from(range.begin), slot_from(range.end)};
    const Marks& marks = marks_[steps - 1][chunk - chunks.begin()];
    if (!marks.many.empty()) ListMany(*chunk, marks, slots, out);
    auto link = std::ranges::lower_bound(marks.few, slots.begin, {}, SlotOf);
    for (; link != marks.few.end() && SlotOf(*link) < slots.end; ++link) {
      out.push_back({chunk->begin + (SlotOf(*link) << shift), ValueOf(*link)});
    }
  }
}

void Reach::ListMany(const Chunk& chunk, const Marks& marks, Range slots, std::vector<Pointer>& out) const {
  const size_t width = target_.pointer_bytes;
  const size_t before = out.size();
  ForEachBit(marks.many, slots, [&](uint64_t slot) { out.push_back({chunk.begin + slot * width}); });
  if (out.size() == before) return;
  const uint64_t first = out[before].address;
  std::vector<uint8_t> bytes(out.back().address + width - first);
  target_.ReadAround(first, bytes);
  for (Pointer& pointer : std::span(out).subspan(before))
    std::memcpy(&pointer.value, &bytes[pointer.address - first], width);
}

}  // namespace blurlan::scan
