#pragma once

#include <array>
#include <map>
#include <vector>

#include "server/reconcile/hits.h"

namespace blurlan::reconcile {

// Which hits each member reports. Nobody knows which ones the game shows to an instance, so a member's
// silence means something only where this very race has shown that it would have spoken.
class Attention {
 public:
  Attention(const Group& group, const Seating& seating, const std::vector<Hit>& hits);

  // For a hit that has one witness, who is not that member.
  bool WouldHaveReported(int member, const Hit& hit) const;
  // Whether it would have reported a Repair by that racer at that time.
  bool WouldReportRepair(int member, int racer, int64_t at_ms) const;

 private:
  // How a hit relates to a member. Own use is Nitro, Repair and a car's own Mine or Shock.
  enum Kind { kFired, kTaken, kOwnUse, kOthersUse, kOnOrByAPlayer, kBetweenAgentless, kKinds };

  struct Misses {
    int all = 0;
    int borne_out = 0;  // By the member's own samples.
  };
  struct Habit {
    int seen = 0;
    int seen_with_two_others = 0;
    int missed = 0;
    std::map<int, Misses> missed_of_lone_witness;
  };

  Kind KindOf(int member, const Hit& hit) const;
  bool Listening(int member, int64_t at_ms) const;
  void NoteMiss(int member, const Hit& hit);

  const Group& group_;
  const Seating& seating_;
  const bool any_hits_;
  std::vector<bool> driven_;                       // By racer.
  std::vector<std::array<Habit, kKinds>> habits_;  // By member.
};

}  // namespace blurlan::reconcile
