#include "tests/simulation/plan.h"

#include <algorithm>
#include <span>

#include "tests/party/party.h"

namespace blurlan::simulation {
namespace {

constexpr int kBreakMs = 1'500;

// A race this short cannot fill even the smallest ring, so large events that mean nothing help it.
Action Ballast(int64_t at_ms) {
  Action action{at_ms};
  action.record.mutable_event()->set_id(99);
  action.record.mutable_event()->set_payload(std::string(4'000, 'b'));
  return action;
}

std::vector<Action> Actions(const testing::Capture& capture, sim::Random& random) {
  using Kind = Action::Kind;
  const int64_t first_ms = capture.records.at(1).at_ms();
  std::vector<Action> actions;
  for (const v1::Record& record : std::span(capture.records).subspan(1)) {
    const int64_t at_ms = record.at_ms() - first_ms;
    actions.push_back({at_ms, Kind::kPlay, record});
    if (record.has_race_end()) {
      if (random.Chance(1, 2)) actions.push_back({at_ms, Kind::kCloseGame});
      continue;
    }
    const bool flood = random.Chance(1, 500);
    if (flood) actions.insert(actions.end(), random.Between(14, 20), Ballast(at_ms));
    const bool drop = random.Chance(1, 400);
    if (drop) actions.push_back({at_ms, Kind::kDrop});
    // Most likely just when it has losses to report.
    if (random.Chance(1, flood || drop ? 3 : 600)) actions.push_back({at_ms, Kind::kKillGame});
  }
  actions.push_back({actions.back().at_ms, random.Chance(1, 2) ? Kind::kCloseGame : Kind::kKillGame});
  return actions;
}

}  // namespace

Plan MakePlan(uint64_t seed) {
  sim::Random random(seed, 'p');
  testing::Party party;
  const std::vector<testing::Entrant> entrants = party.AddEntrants(random.Chance(1, 4) ? 3 : 2);
  sim::RaceOptions options{
      .laps = 1, .length_m = 180, .grid_ms = 400, .cool_down_ms = 600, .pickups_per_minute = 100};
  int64_t start_ms = 0;
  for (int race = 0; race < 2; ++race) {
    options.seed = random.Next();
    start_ms += party.AddRace(options, entrants, start_ms).script.duration_ms + kBreakMs;
  }
  Plan plan{.end_ms = start_ms + kBreakMs, .measures_clock = random.Chance(1, 2)};
  for (const testing::Capture& capture : party.captures) plan.pcs.push_back(Actions(capture, random));
  return plan;
}

}  // namespace blurlan::simulation
