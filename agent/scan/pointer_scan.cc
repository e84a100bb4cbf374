#include "agent/scan/pointer_scan.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "agent/scan/reach.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

// Ends a walk through billions of chains that are all alike. It counts only once some are being dropped.
constexpr int64_t kMaxSpareVisits = 200'000'000;

size_t Capacity(size_t chains) { return chains + chains / 4 + 1; }

// Keeps the best chains, and tells the walkers what is no longer worth following.
class Best {
 public:
  explicit Best(size_t most) : most_(most) { found_.chains.reserve(Capacity(most)); }

  void Offer(const FoundChain& chain) {
    const std::lock_guard lock(mutex_);
    found_.chains.push_back(chain);
    if (found_.chains.size() == Capacity(most_)) Trim();
  }
  // Only between walks, like the next.
  bool Full() const { return found_.chains.size() >= most_; }
  FoundChains Take(bool stopped_early) {
    Trim();
    std::ranges::sort(found_.chains);
    found_.cut |= stopped_early;
    return std::move(found_);
  }

  uint32_t max_sum() const { return max_sum_.load(std::memory_order_relaxed); }
  bool MayVisit(size_t count) {
    return max_sum() == UINT32_MAX || (spare_visits_ -= static_cast<int64_t>(count)) > 0;
  }

 private:
  void Trim() {
    std::vector<FoundChain>& chains = found_.chains;
    if (chains.size() <= most_) return;
    std::nth_element(chains.begin(), chains.begin() + most_ - 1, chains.end());
    chains.resize(most_);
    // The last is of the length being walked, as the shorter ones did not fill the list.
    max_sum_ = chains.back().offset_sum;
    found_.cut = true;
  }

  const size_t most_;
  std::mutex mutex_;
  FoundChains found_;
  std::atomic<uint32_t> max_sum_ = UINT32_MAX;
  std::atomic<int64_t> spare_visits_ = kMaxSpareVisits;
};

// Goes forwards from a root, and only through pointers that are known to get to the goal in time.
class Walker {
 public:
  Walker(const Reach& reach, uint64_t goal, uint32_t max_offset, Best& best)
      : reach_(reach), goal_(goal), max_offset_(max_offset), best_(best) {}

  void Walk(Pointer root, uint32_t steps) {
    chain_ = {.steps = steps, .root = root.address};
    Follow(root, 0, 0);
  }

 private:
  void Follow(Pointer pointer, uint32_t step, uint32_t sum) {
    const uint32_t max_sum = best_.max_sum();
    if (pointer.value == 0 || sum > max_sum) return;
    const Range object = {pointer.value, pointer.value + std::min(max_offset_, max_sum - sum) + 1};
    if (step + 1 == chain_.steps) {
      if (!object.Holds(goal_)) return;
      chain_.offsets[step] = goal_ - pointer.value;
      chain_.offset_sum = sum + chain_.offsets[step];
      best_.Offer(chain_);
      return;
    }
    std::vector<Pointer>& fields = fields_[step];
    fields.clear();
    reach_.List(static_cast<int>(chain_.steps - step - 1), object, false, fields);
    if (fields.empty() || !best_.MayVisit(fields.size())) return;
    values_[step] = pointer.value;
    const auto seen = std::span(values_).first(step + 1);
    for (const Pointer& field : fields) {
      if (std::ranges::find(seen, field.value) != seen.end()) continue;
      chain_.offsets[step] = field.address - pointer.value;
      Follow(field, step + 1, sum + chain_.offsets[step]);
    }
  }

  const Reach& reach_;
  const uint64_t goal_;
  const uint32_t max_offset_;
  Best& best_;
  FoundChain chain_;
  std::array<uint64_t, kMaxDepth> values_{};
  std::array<std::vector<Pointer>, kMaxDepth> fields_;
};

int64_t RoomForIndexBytes(const Target& target, const PointerLimits& limits) {
  constexpr uint64_t kProgramBytes = 12 << 20;
  constexpr uint64_t kThreadBytes = 4 << 20;
  const uint64_t needed =
      kProgramBytes + kThreadBytes * limits.threads + Reach::StepBytes(target) * limits.depth +
      Reach::WorkBytes(target, limits.max_offset) + uint64_t{Capacity(limits.chains)} * sizeof(FoundChain);
  const uint64_t allowed = uint64_t{limits.memory_mb} * 1'000'000;
  if (needed > allowed) {
    Refuse("This scan needs " + std::to_string(needed / 1'000'000 + 1) + " MB",
           "raise --memory, or lower --depth or --limit");
  }
  return static_cast<int64_t>(allowed - needed);
}

}  // namespace

Chain FoundChain::ToChain(const Target& target) const {
  Chain chain = ChainAt(target, root);
  chain.offsets.assign(offsets.begin(), offsets.begin() + steps);
  return chain;
}

FoundChains ScanPointers(const Target& target, const std::vector<Range>& roots, uint64_t goal,
                         const PointerLimits& limits, std::ostream* log) {
  constexpr uint64_t kRootsAtOnce = 1 << 20;  // In bytes.
  const int64_t room_bytes = RoomForIndexBytes(target, limits);
  PointerIndex index(target, roots);
  index.AllowBytes(room_bytes);
  Reach reach(target, index, goal, limits.max_offset);
  Best best(limits.chains);
  if (std::ranges::any_of(roots, [&](const Range& root) { return root.Holds(goal); }))
    best.Offer({.root = goal});

  int steps = 1;
  for (; steps <= limits.depth && !best.Full(); ++steps) {
    const std::string stage = "Step " + std::to_string(steps) + " of " + std::to_string(limits.depth);
    if (log != nullptr) *log << stage + "\n" << std::flush;
    Progress searching(log, stage + (steps == 1 ? ", indexing" : ", searching"), index.chunks().size());
    if (!reach.Extend(steps == limits.depth, limits.threads, searching)) return best.Take(false);

    std::vector<Pointer> starts;
    const std::vector<Chunk>& chunks = index.chunks();
    for (auto chunk = chunks.begin(); chunk != chunks.end(); ++chunk) {
      reach.List(steps, *chunk, true, starts);
      if (starts.size() * sizeof(Pointer) < kRootsAtOnce && chunk + 1 != chunks.end()) continue;
      Progress walking(log, stage + ", listing chains", starts.size());
      InParallel(starts.size(), limits.threads, walking, [&](const NextTask& next) {
        Walker walker(reach, goal, limits.max_offset, best);
        for (size_t start = 0; next(start);) walker.Walk(starts[start], steps);
      });
      starts.clear();
    }
  }
  return best.Take(steps <= limits.depth);
}

}  // namespace blurlan::scan
