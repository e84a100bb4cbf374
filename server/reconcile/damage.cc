#include "server/reconcile/damage.h"

#include <algorithm>
#include <utility>

#include "server/reconcile/health.h"
#include "server/reconcile/payload.h"

namespace blurlan::reconcile {
namespace {

constexpr int64_t kLongestWreckMs = 4'500;

// In match time. Only a witness knows on which side of the hit its reading lies.
std::optional<HealthReading> FreshestBefore(const Hit& hit) {
  std::optional<HealthReading> freshest;
  std::optional<HealthReading> second;
  for (const Report& report : hit.reports) {
    const Sighting& sighting = *report.sighting;
    if (!sighting.before || sighting.health_after != hit.health_after) continue;
    const HealthReading reading{hit.at_ms - (sighting.at_ms - sighting.before->at_ms),
                                sighting.before->health};
    if (!freshest || reading.at_ms > freshest->at_ms) {
      second = std::exchange(freshest, reading);
    } else if (!second || reading.at_ms > second->at_ms) {
      second = reading;
    }
  }
  // One witness cannot make a hit bigger than another's reading of the same moment allows.
  const bool second_fits =
      second && hit.at_ms - second->at_ms <= kSameMomentMs && second->health >= hit.health_after;
  const bool inflates =
      second_fits && (freshest->health > second->health || freshest->health < hit.health_after);
  return inflates ? second : freshest;
}

// For a hit that came before its witnesses' first samples.
std::optional<HealthReading> BystanderBefore(const Group& group, const Seating& seating, const Hit& hit) {
  const int64_t at_ms = hit.at_ms - kSameMomentMs;
  for (int member = 0; member < group.size(); ++member) {
    const int seat = seating.seat_of_racer[member][hit.victim];
    if (seat == kOpen) continue;
    const Interval then = Interval{at_ms, at_ms}.Shifted(-group.members[member].offset_ms);
    if (std::optional<int> health = group.members[member].view->LowestHealth(seat, then))
      return {{at_ms, *health}};
  }
  return std::nullopt;
}

// `previous` is the victim's last hit, which this one's witnesses may not have seen.
void Measure(const Group& group, const Seating& seating, const Hit* previous, int full_health, Hit& hit) {
  if (hit.shielded || !DoesDamage(hit.powerup)) hit.damage = 0;
  if (hit.damage || !hit.health_after) return;
  std::optional<HealthReading> before = FreshestBefore(hit);
  if (!before && hit.victim != kOpen) before = BystanderBefore(group, seating, hit);
  if (previous != nullptr && (!before || previous->at_ms > before->at_ms)) {
    before = {previous->at_ms, *previous->health_after};
  }
  if (!before) return;
  const bool respawned = before->health == 0 && hit.at_ms - before->at_ms > kLongestWreckMs;
  if (!respawned && before->health >= *hit.health_after) {
    hit.damage = before->health - *hit.health_after;
    hit.damage_exact = hit.at_ms - before->at_ms < kSameMomentMs;
  } else if (full_health > 0) {
    // Health only ever rises to full: the car respawned or was repaired since the reading.
    hit.damage = std::max(full_health - *hit.health_after, 0);
  }
}

}  // namespace

void MeasureDamage(const Group& group, const Seating& seating, std::vector<Hit>& hits) {
  const std::vector<int> full_health = FullHealth(group, seating);
  std::vector<const Hit*> last_hit(group.racer_count(), nullptr);
  for (Hit& hit : hits) {
    if (hit.victim == kOpen) {
      Measure(group, seating, nullptr, 0, hit);
      continue;
    }
    Measure(group, seating, last_hit[hit.victim], full_health[hit.victim], hit);
    if (hit.happened() && hit.health_after) last_hit[hit.victim] = &hit;
  }
}

}  // namespace blurlan::reconcile
