#include "server/reconcile/disputes.h"

#include <algorithm>
#include <cstdlib>

#include "server/reconcile/payload.h"

namespace blurlan::reconcile {
namespace {

constexpr int64_t kSameHitMs = 2'000;

// Whether a member that did not report the hit shows the victim with more health than the hit left it.
bool HealthDenies(const Group& group, const Seating& seating, int member, const Hit& hit) {
  if (hit.victim == kOpen || !hit.health_after || hit.SeenBy(member)) return false;
  const int seat = seating.seat_of_racer[member][hit.victim];
  if (seat == kOpen) return false;
  const View& view = *group.members[member].view;
  const Interval around =
      Interval{-kSameMomentMs, 2 * kSameMomentMs}.Shifted(hit.at_ms - group.members[member].offset_ms);
  if (!view.Covers(around) || view.LowestHealth(seat, around) <= hit.health_after) return false;
  // A Repair can undo the damage between two samples.
  auto next = std::partition_point(view.sightings.begin(), view.sightings.end(),
                                   [&](const Sighting& s) { return s.at_ms < around.from_ms; });
  for (; next != view.sightings.end() && next->at_ms <= around.until_ms; ++next) {
    if (next->powerup == kRepair && next->victim == seat) return false;
  }
  return true;
}

// Whether the member's samples show the victim at the health that the hit left it, and above it before.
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

bool Involved(const Group& group, const Seating& seating, int member, const Hit& hit) {
  return seating.Owns(group, member, hit.firer) || seating.Owns(group, member, hit.victim);
}

// Whether `other` is another telling of `hit`, and not another hit under the same serial.
bool AreRivals(const Group& group, const Seating& seating, const Hit& hit, const Hit& other) {
  if (std::abs(hit.at_ms - other.at_ms) > kSameHitMs) return false;
  if (std::ranges::any_of(other.reports, [&](const Report& r) { return hit.SeenBy(r.member); })) return false;
  if (hit.victim == other.victim && hit.health_after == other.health_after) return hit.victim != kOpen;
  if (HealthConfirms(group, seating, other.reports.front().member, hit) &&
      HealthConfirms(group, seating, hit.reports.front().member, other)) {
    return false;
  }
  if (hit.victim == other.victim) return hit.victim != kOpen;
  // An instance that reports a hit between two other cars would have reported this one too.
  const auto would_have_seen = [&](const Hit& seen, const Hit& missed) {
    return std::ranges::any_of(seen.reports, [&](const Report& r) {
      return Involved(group, seating, r.member, missed) || !Involved(group, seating, r.member, seen);
    });
  };
  return would_have_seen(other, hit) || would_have_seen(hit, other);
}

}  // namespace

void WeighDisputes(const Group& group, const Seating& seating, std::vector<Hit>& hits) {
  for (Hit& hit : hits) {
    std::vector<bool> dissents(group.size(), false);
    bool contested = false;
    bool rival_upheld = false;
    for (const Hit& other : hits) {
      if (&other == &hit || !AreRivals(group, seating, hit, other)) continue;
      // To strike one side of a tie settles it. A version that was outvoted gains nothing.
      if (other.struck() && other.reports.size() <= hit.reports.size()) continue;
      contested = true;
      rival_upheld |= other.ruling == true;
      for (const Report& report : other.reports) dissents[report.member] = true;
    }
    for (int member = 0; member < group.size(); ++member) {
      if (!HealthDenies(group, seating, member, hit)) continue;
      dissents[member] = true;
      contested |= Involved(group, seating, member, hit);
    }
    hit.dissenters = static_cast<int>(std::count(dissents.begin(), dissents.end(), true));
    const int witnesses = static_cast<int>(hit.reports.size());
    if (contested && hit.dissenters >= witnesses) {
      hit.verdict = hit.dissenters == witnesses ? Hit::Verdict::kOpen : Hit::Verdict::kOutvoted;
    }
    if (rival_upheld) hit.verdict = Hit::Verdict::kOutvoted;
  }
}

void Rule(const Group& group, const Seating& seating, Hit& hit, bool counts, std::vector<Hit>& hits) {
  for (Hit& other : hits) {
    if (counts && other.ruling == true && AreRivals(group, seating, hit, other)) other.ruling.reset();
  }
  hit.ruling = counts;
}

}  // namespace blurlan::reconcile
