#include "server/reconcile/damage.h"

#include <algorithm>

#include "server/reconcile/payload.h"

namespace blurlan::reconcile {
namespace {

constexpr int64_t kLongestWreckMs = 4'500;

// 0 when no sample shows it.
int FullHealth(const Group& group, const Seating& seating, int racer) {
  int full = 0;
  for (int member = 0; member < group.size(); ++member) {
    const int seat = seating.seat_of_racer[member][racer];
    if (seat == kOpen) continue;
    for (const Level& level : group.members[member].view->tracks[seat].levels)
      full = std::max(full, level.health);
  }
  return full;
}

// In match time. Only a witness knows on which side of the hit its reading lies.
std::optional<HealthReading> FreshestBefore(const Hit& hit) {
  std::optional<HealthReading> freshest;
  for (const Report& report : hit.reports) {
    const Sighting& sighting = *report.sighting;
    if (!sighting.before || sighting.health_after != hit.health_after) continue;
    const int64_t at_ms = hit.at_ms - (sighting.at_ms - sighting.before->at_ms);
    if (!freshest || at_ms > freshest->at_ms) freshest = {at_ms, sighting.before->health};
  }
  return freshest;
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
std::optional<int> Damage(const Group& group, const Seating& seating, const Hit& hit, const Hit* previous) {
  if (hit.shielded || !DoesDamage(hit.powerup)) return 0;
  if (!hit.health_after) return std::nullopt;
  std::optional<HealthReading> before = FreshestBefore(hit);
  if (!before && hit.victim != kOpen) before = BystanderBefore(group, seating, hit);
  if (previous != nullptr && (!before || previous->at_ms > before->at_ms)) {
    before = {previous->at_ms, *previous->health_after};
  }
  if (!before) return std::nullopt;
  const bool respawned = before->health == 0 && hit.at_ms - before->at_ms > kLongestWreckMs;
  if (!respawned && before->health >= *hit.health_after) return before->health - *hit.health_after;
  // Health only ever rises to full: the car respawned or was repaired since the reading.
  const int full = hit.victim == kOpen ? 0 : FullHealth(group, seating, hit.victim);
  return full > 0 ? std::optional(std::max(full - *hit.health_after, 0)) : std::nullopt;
}

}  // namespace

void MeasureDamage(const Group& group, const Seating& seating, std::vector<Hit>& hits) {
  std::vector<const Hit*> last_hit(group.racer_count(), nullptr);
  for (Hit& hit : hits) {
    hit.damage = Damage(group, seating, hit, hit.victim == kOpen ? nullptr : last_hit[hit.victim]);
    if (hit.happened() && hit.victim != kOpen && hit.health_after) last_hit[hit.victim] = &hit;
  }
}

}  // namespace blurlan::reconcile
