#include "tests/simulation/simulation.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "absl/strings/str_join.h"

namespace blurlan::simulation {
namespace {

// BLURLAN_SEEDS is one seed, or a range such as 1-10000.
std::pair<uint64_t, uint64_t> Seeds() {
  const char* chosen = std::getenv("BLURLAN_SEEDS");
  const std::string text = chosen != nullptr ? chosen : "1-400";
  return {std::stoull(text), std::stoull(text.substr(text.find('-') + 1))};
}

int SeedsThatFind(const std::string& violation, Sabotage sabotage) {
  int count = 0;
  for (uint64_t seed = 1; seed <= 40; ++seed)
    count += Simulate(seed, sabotage).violation.starts_with(violation);
  std::cout << count << " of 40 seeds find that " << violation << ".\n";
  return count;
}

TEST(SimulationTest, EverySeedKeepsEveryPromise) {
  const auto [first, last] = Seeds();
  Outcome total;
  uint64_t compared = 0;
  for (uint64_t seed = first; seed <= last; ++seed) {
    const Outcome outcome = Simulate(seed);
    EXPECT_EQ(outcome.violation, "") << "Replay it with BLURLAN_SEEDS=" << seed;
    for (int fault = 0; fault < kFaults; ++fault) total.struck[fault] += outcome.struck[fault];
    total.stored_records += outcome.stored_records;
    total.dropped_records += outcome.dropped_records;
    total.waited_records += outcome.waited_records;
    compared += outcome.compared_with_calm_run;
  }
  std::cout << last - first + 1 << " seeds, " << compared << " of them compared with an undisturbed run; "
            << total.stored_records << " records stored, " << total.waited_records << " let wait, "
            << total.dropped_records
            << " dropped by a game; faults in the order of fate.h: " << absl::StrJoin(total.struck, " ")
            << '\n';
  if (last - first < 100) return;
  for (int fault = 0; fault < kFaults; ++fault) EXPECT_GT(total.struck[fault], 0) << "Fault " << fault;
  EXPECT_GT(total.dropped_records, 0);
  EXPECT_GT(total.waited_records, 0);
  EXPECT_GT(compared, (last - first) / 10);
}

TEST(SimulationTest, ASeedReplaysExactly) {
  for (uint64_t seed = 1; seed <= 20; ++seed) EXPECT_EQ(Simulate(seed).trace, Simulate(seed).trace) << seed;
  EXPECT_NE(Simulate(1).trace, Simulate(2).trace);
}

TEST(SimulationTest, FailsWhenAnAckComesBeforeTheSync) {
  EXPECT_GT(SeedsThatFind("an acked record is not stored", Sabotage::kAckBeforeSync), 0);
}

TEST(SimulationTest, FailsWhenRepeatsAreStoredAgain) {
  EXPECT_GT(SeedsThatFind("a record is stored twice", Sabotage::kNoDedupe), 0);
}

}  // namespace
}  // namespace blurlan::simulation
