#include "agent/scan/candidates.h"

#include <algorithm>
#include <cstring>

namespace blurlan::scan {
namespace {

template <typename T>
void NarrowAs(Block& block, uint64_t address, const Target& target, const Condition& condition) {
  using Kind = Condition::Kind;
  const uint32_t first = block.offsets.front();
  std::vector<uint8_t> bytes(block.offsets.back() + sizeof(T) - first);
  const std::vector<Range> holes = target.ReadAround(address + first, bytes);
  const auto least = static_cast<T>(condition.least);
  const auto most = static_cast<T>(condition.most);

  size_t kept = 0;
  for (size_t n = 0; n < block.offsets.size(); ++n) {
    const uint16_t offset = block.offsets[n];
    const uint8_t* const seen = &bytes[offset - first];
    const uint8_t* const seen_before = &block.values[n * sizeof(T)];
    T now, before;
    std::memcpy(&now, seen, sizeof now);
    std::memcpy(&before, seen_before, sizeof before);
    bool meets = true;
    if (condition.kind == Kind::kEqual) {
      meets = now >= least && now <= most;
    } else if (condition.kind == Kind::kIncreased || condition.kind == Kind::kDecreased) {
      meets = condition.kind == Kind::kIncreased ? now > before : now < before;
    } else if (condition.kind != Kind::kAny) {
      // By their bits, or every NaN would count as changed.
      meets = (std::memcmp(seen, seen_before, sizeof(T)) == 0) == (condition.kind == Kind::kUnchanged);
    }
    if (!meets) continue;
    const auto touches = [at = address + offset](const Range& hole) {
      return at < hole.end && at + sizeof(T) > hole.begin;
    };
    if (!holes.empty() && std::ranges::any_of(holes, touches)) continue;
    block.offsets[kept] = offset;
    std::memcpy(&block.values[kept++ * sizeof(T)], seen, sizeof(T));
  }
  block.offsets.resize(kept);
  block.values.resize(kept * sizeof(T));
}

}  // namespace

void FillBlock(Block& block, uint32_t bytes, uint32_t step, Type type) {
  block.offsets.resize((bytes + step - 1) / step);
  for (uint32_t n = 0; n < block.offsets.size(); ++n) block.offsets[n] = n * step;
  block.values.resize(block.offsets.size() * BytesOf(type));
}

void Narrow(Block& block, uint64_t base, const Target& target, Type type, const Condition& condition) {
  if (block.offsets.empty()) return;
  WithType(type, [&]<typename T>(T) { NarrowAs<T>(block, base + block.start, target, condition); });
}

}  // namespace blurlan::scan
