#pragma once

#include <optional>
#include <vector>

#include "blurlan/v1/match.pb.h"
#include "server/reconcile/lone_judge.h"
#include "server/reconcile/seating.h"
#include "server/reconcile/strays.h"

namespace blurlan::reconcile {

// What lies behind a match's places, for its flags.
struct Outcome {
  std::vector<std::optional<int64_t>> finished_ms;  // By racer, in match time.
  // Empty unless the game's word decides.
  std::vector<Ballot> ballots;
  std::optional<LoneClaim> lone_claim;
  // As in Course, where positions decide.
  std::optional<Stray> stray;
  std::vector<int> contested;
};

// Adds the state, places, running order, laps, health, route and replay to a match that has its racers, hits
// and totals. `ids` are the racers' ids, by racer. An arena ranks by its totals wherever the game gives no
// places. `doubted` is by member: those whose health is believed last.
Outcome WriteResult(const Group& group, const Seating& seating, const std::vector<uint32_t>& ids, bool arena,
                    const std::vector<bool>& doubted, v1::Match& match);

}  // namespace blurlan::reconcile
