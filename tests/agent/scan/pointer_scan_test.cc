#include "agent/scan/pointer_scan.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

constexpr Range kStatics = {0x400000, 0x400100};
constexpr Range kMemory = {0x400000, 0x4a0000};  // More than one chunk at either width.

// Some stretches are full of pointers and others have few, as the index keeps the two differently.
class Maze : public Target {
 public:
  Maze(int width, int seed) : bytes_(kMemory.end - kMemory.begin) {
    pointer_bytes = width;
    regions.push_back({kMemory, true});
    std::mt19937 random(seed);
    std::vector<uint64_t> objects(40);
    for (uint64_t& object : objects) object = kMemory.begin + random() % (bytes_.size() / 8 - 64) * 8;
    const auto fill = [&](uint64_t begin, uint64_t end, int one_in) {
      for (uint64_t at = begin; at < end; at += width) {
        if (random() % one_in == 0) std::memcpy(&bytes_[at - kMemory.begin], &objects[random() % 40], width);
      }
    };
    fill(kStatics.begin, kStatics.end, 2);
    fill(kMemory.end - 0x20000, kMemory.end, seed % 2 == 0 ? 2 : 500);
    for (const uint64_t object : objects) fill(object, object + 0x60, 3);
    goal = objects[0] + 0x14;
  }

  bool Read(uint64_t address, void* out, size_t size) const override {
    if (!kMemory.Holds(address) || address + size > kMemory.end) return false;
    std::memcpy(out, &bytes_[address - kMemory.begin], size);
    return true;
  }
  bool Running() const override { return true; }

  uint64_t goal = 0;

 private:
  std::vector<uint8_t> bytes_;
};

// Tries every offset at every step.
void Try(const Maze& maze, const PointerLimits& limits, FoundChain chain, std::vector<uint64_t> values,
         std::vector<FoundChain>& found) {
  const uint64_t object = values.back();
  const uint32_t step = chain.steps++;
  for (uint32_t offset = 0; offset <= limits.max_offset; offset += 4) {
    FoundChain longer = chain;
    longer.offsets[step] = offset;
    longer.offset_sum += offset;
    const uint64_t at = object + offset;
    if (at == maze.goal) found.push_back(longer);
    const uint64_t next = maze.Pointer(at).value_or(0);
    if (std::cmp_equal(chain.steps, limits.depth) || at % maze.pointer_bytes != 0 || kStatics.Holds(at) ||
        next == 0 || std::ranges::count(values, next) > 0) {
      continue;
    }
    values.push_back(next);
    Try(maze, limits, longer, values, found);
    values.pop_back();
  }
}

std::vector<FoundChain> ByBruteForce(const Maze& maze, const PointerLimits& limits) {
  std::vector<FoundChain> found;
  for (uint64_t root = kStatics.begin; root < kStatics.end; root += maze.pointer_bytes) {
    if (const uint64_t value = maze.Pointer(root).value_or(0))
      Try(maze, limits, {.root = root}, {value}, found);
  }
  std::ranges::sort(found);
  return found;
}

TEST(PointerScanTest, FindsWhatBruteForceFindsAndKeepsTheShortestWhenCut) {
  size_t total = 0;
  for (int seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const Maze maze(seed % 4 < 2 ? 4 : 8, seed);
    PointerLimits limits = {.depth = 4, .max_offset = 0x40, .threads = 1 + seed % 3};
    std::vector<FoundChain> expected = ByBruteForce(maze, limits);
    const FoundChains all = ScanPointers(maze, {kStatics}, maze.goal, limits, nullptr);
    EXPECT_TRUE(all.chains == expected) << all.chains.size() << " for " << expected.size();
    EXPECT_FALSE(all.cut);
    total += expected.size();
    if (expected.size() < 3) continue;

    limits.chains = expected.size() / 3;
    expected.resize(limits.chains);
    const FoundChains some = ScanPointers(maze, {kStatics}, maze.goal, limits, nullptr);
    EXPECT_TRUE(some.chains == expected);
    EXPECT_TRUE(some.cut);
  }
  EXPECT_GT(total, 1000);
}

TEST(PointerScanTest, WithoutRoomForTheIndexItFindsTheSameAndWithLessItRefuses) {
  const Maze maze(4, 0);
  PointerLimits limits = {.depth = 3, .max_offset = 0x40, .chains = 5000, .memory_mb = 1};
  const auto scan = [&] { return ScanPointers(maze, {kStatics}, maze.goal, limits, nullptr).chains; };
  EXPECT_THAT(scan, ::testing::ThrowsMessage<Refusal>(::testing::HasSubstr("raise --memory")));
  for (;; ++limits.memory_mb) {
    try {
      EXPECT_TRUE(scan() == ByBruteForce(maze, limits));
      return;
    } catch (const Refusal&) {
      ASSERT_LT(limits.memory_mb, 100);
    }
  }
}

}  // namespace
}  // namespace blurlan::scan
