#include "server/reconcile/health.h"

#include <algorithm>

#include "server/reconcile/payload.h"

namespace blurlan::reconcile {
namespace {

// In a flood of hits, a Repair is taken to be among them.
bool MayHaveRepaired(const View& view, int seat, const Interval& during) {
  auto next = std::ranges::lower_bound(view.sightings, during.from_ms, {}, &Sighting::at_ms);
  for (int read = 0; next != view.sightings.end() && next->at_ms <= during.until_ms; ++next) {
    if (++read > kMostAtOnce || (next->powerup == kRepair && next->victim == seat)) return true;
  }
  return false;
}

}  // namespace

std::vector<int> FullHealth(const Group& group, const Seating& seating) {
  std::vector<int> full(group.racer_count(), 0);
  for (int member = 0; member < group.size(); ++member) {
    for (int racer = 0; racer < group.racer_count(); ++racer) {
      const int seat = seating.seat_of_racer[member][racer];
      if (seat == kOpen) continue;
      full[racer] = std::max(full[racer], group.members[member].view->tracks[seat].most_health);
    }
  }
  return full;
}

Interval Around(int64_t at_ms, const Member& member) {
  return Interval{-kSameMomentMs, 2 * kSameMomentMs}.Shifted(at_ms - member.offset_ms);
}

std::optional<HealthRange> HealthAround(const Group& group, const Seating& seating, int member, int racer,
                                        int64_t at_ms) {
  const int seat = racer == kOpen ? kOpen : seating.seat_of_racer[member][racer];
  const View& view = *group.members[member].view;
  const Interval around = Around(at_ms, group.members[member]);
  return seat != kOpen && view.Covers(around) ? view.Health(seat, around) : std::nullopt;
}

bool HealthDenies(const Group& group, const Seating& seating, int member, const Hit& hit) {
  const std::optional<HealthRange> health = HealthAround(group, seating, member, hit.victim, hit.at_ms);
  if (!health) return false;
  const bool kept_more = hit.health_after && health->lowest > *hit.health_after;
  const bool unharmed = UsualDamage(hit.powerup) > 0 && !hit.shielded && health->lowest > 0 &&
                        health->lowest == health->highest;
  return (kept_more || unharmed) &&
         !MayHaveRepaired(*group.members[member].view, seating.seat_of_racer[member][hit.victim],
                          Around(hit.at_ms, group.members[member]));
}

bool HealthConfirms(const Group& group, const Seating& seating, int member, const Hit& hit) {
  if (hit.victim == kOpen || !hit.health_after) return false;
  const int seat = seating.seat_of_racer[member][hit.victim];
  if (seat == kOpen) return false;
  const View& view = *group.members[member].view;
  const int64_t at_ms = hit.at_ms - group.members[member].offset_ms;
  const std::optional<int> before =
      view.LowestHealth(seat, Interval{-2 * kSameMomentMs, -kSameMomentMs}.Shifted(at_ms));
  const std::optional<int> after = view.LowestHealth(seat, Interval{0, kSameMomentMs}.Shifted(at_ms));
  return before && after && after <= hit.health_after && (before > hit.health_after || hit.shielded);
}

}  // namespace blurlan::reconcile
