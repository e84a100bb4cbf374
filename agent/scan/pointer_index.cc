#include "agent/scan/pointer_index.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace blurlan::scan {
namespace {

constexpr uint64_t kPieces = 1 << 17;
constexpr int kPieceBits = 16;
constexpr uint64_t kAddressEnd = 1ULL << (64 - kSlotBits);

// A radix sort over the bits in which the values differ, which is several times as fast as std::sort here.
// The result is in one of the two buffers.
std::span<Link> SortByValue(std::span<Link> links, std::span<Link> spare) {
  constexpr int kDigitBits = 11;
  constexpr uint32_t kDigits = 1 << kDigitBits;
  if (links.size() < 256) {
    std::ranges::sort(links);
    return links;
  }
  uint64_t differing = 0;
  for (const Link link : links) differing |= link ^ links[0];
  differing &= ~uint64_t{kChunkSlots - 1};
  while (differing != 0) {
    const int shift = std::countr_zero(differing);
    differing &= ~(uint64_t{kDigits - 1} << shift);
    std::array<uint32_t, kDigits> starts{};
    for (const Link link : links) ++starts[link >> shift & (kDigits - 1)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Link link : links) spare[starts[link >> shift & (kDigits - 1)]++] = link;
    std::swap(links, spare);
  }
  return links;
}

// Drops the leading items that are `before`, in time that grows with the logarithm of their number.
template <typename T, typename Before>
std::span<const T> Skip(std::span<const T> items, Before before) {
  size_t reach = 1;
  while (reach < items.size() && before(items[reach - 1])) reach *= 2;
  const auto last = items.begin() + std::min(reach, items.size());
  return {std::partition_point(items.begin() + reach / 2, last, before), items.end()};
}

}  // namespace

PointerIndex::PointerIndex(const Target& target, std::span<const Range> roots)
    : target_(target), mapped_(kPieces) {
  const uint64_t width = target.pointer_bytes;
  for (const Region& region : target.regions) {
    if (region.end > kAddressEnd) break;
    span_ = {target.regions[0].begin, region.end};
    const uint64_t first = region.begin >> kPieceBits;
    const uint64_t last = std::min((region.end - 1) >> kPieceBits, first + kPieces);
    for (uint64_t piece = first; piece <= last; ++piece) mapped_[piece % kPieces] = 1;

    for (uint64_t at = region.begin; region.writable && at < region.end; at = chunks_.back().end) {
      Chunk chunk = {{at, std::min(region.end, at + kChunkSlots * width)}};
      for (Range root : roots) {
        root = {root.begin / width * width, (root.end + width - 1) / width * width};
        chunk.root |= root.Holds(at);
        if (root.end > at) chunk.end = std::min(chunk.end, root.begin > at ? root.begin : root.end);
      }
      chunks_.push_back(chunk);
    }
  }
}

template <typename Word>
std::span<const Link> PointerIndex::Collect(const Chunk& chunk, Scratch& scratch) const {
  scratch.bytes.resize(kChunkSlots * sizeof(Word));
  scratch.links.resize(kChunkSlots);
  scratch.spare.resize(kChunkSlots);
  const size_t slots = (chunk.end - chunk.begin) / sizeof(Word);
  target_.ReadAround(chunk.begin, std::span(scratch.bytes).first(slots * sizeof(Word)));

  const uint8_t* const bytes = scratch.bytes.data();
  const uint8_t* const mapped = mapped_.data();
  Link* const links = scratch.links.data();
  const Range span = span_;
  size_t count = 0;
  // Without a branch, as pointers and other words alternate at random.
  for (size_t slot = 0; slot < slots; ++slot) {
    Word value;
    std::memcpy(&value, bytes + slot * sizeof value, sizeof value);
    links[count] = uint64_t{value} << kSlotBits | slot;
    count += mapped[(value >> kPieceBits) % kPieces] &
             static_cast<uint8_t>(value - span.begin < span.end - span.begin);
  }
  return SortByValue({links, count}, {scratch.spare.data(), count});
}

void PointerIndex::Find(size_t number, std::span<const Range> wanted, Scratch& scratch,
                        std::vector<Link>& found) {
  Chunk& chunk = chunks_[number];
  std::span<const Link> links = chunk.links;
  if (!chunk.indexed) {
    links =
        target_.pointer_bytes == 4 ? Collect<uint32_t>(chunk, scratch) : Collect<uint64_t>(chunk, scratch);
    chunk.indexed = (room_bytes_ -= static_cast<int64_t>(links.size_bytes())) >= 0;
    if (chunk.indexed) chunk.links.assign(links.begin(), links.end());
  }
  found.clear();
  while (!links.empty()) {
    wanted = Skip(wanted, [&](const Range& range) { return range.end <= ValueOf(links[0]); });
    if (wanted.empty()) break;
    const Range range = wanted[0];
    links = Skip(links, [&](Link link) { return ValueOf(link) < range.begin; });
    for (; !links.empty() && ValueOf(links[0]) < range.end; links = links.subspan(1))
      found.push_back(links[0]);
  }
}

}  // namespace blurlan::scan
