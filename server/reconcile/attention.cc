#include "server/reconcile/attention.h"

#include "server/reconcile/health.h"

namespace blurlan::reconcile {
namespace {

// Of hits between other cars, to show that an instance sees them at all.
constexpr int kFewestSeen = 2;
constexpr int kSeenPerMiss = 10;
// A lone witness's hits may be collisions that it claims, so more of those are forgiven.
constexpr int kSeenPerLoneMiss = 4;

}  // namespace

Attention::Attention(const Group& group, const Seating& seating, const std::vector<Hit>& hits)
    : group_(group), seating_(seating), any_hits_(!hits.empty()), habits_(group.size()) {
  for (int racer = 0; racer < group.racer_count(); ++racer) driven_.push_back(seating.Driven(group, racer));
  for (const Hit& hit : hits) {
    for (const Report& report : hit.reports) {
      Habit& habit = habits_[report.member][KindOf(report.member, hit)];
      ++habit.seen;
      habit.seen_with_two_others += hit.reports.size() > 2;
    }
  }
  for (const Hit& hit : hits) {
    if (std::ssize(hit.reports) == group.size()) continue;
    for (int member = 0; member < group.size(); ++member) {
      if (!hit.SeenBy(member)) NoteMiss(member, hit);
    }
  }
}

void Attention::NoteMiss(int member, const Hit& hit) {
  const Kind kind = KindOf(member, hit);
  Habit& habit = habits_[member][kind];
  if ((kind >= kOthersUse && habit.seen < kFewestSeen) || !Listening(member, hit.at_ms)) return;
  ++habit.missed;
  if (hit.reports.size() > 1) return;
  Misses& misses = habit.missed_of_lone_witness[hit.reports.front().member];
  ++misses.all;
  misses.borne_out += !hit.shielded && HealthConfirms(group_, seating_, member, hit);
}

Attention::Kind Attention::KindOf(int member, const Hit& hit) const {
  const Sighting& told = *hit.reports.front().sighting;
  const bool taken = seating_.Owns(group_, member, hit.victim);
  if (told.firer == told.victim) return taken ? kOwnUse : kOthersUse;
  if (taken) return kTaken;
  if (seating_.Owns(group_, member, hit.firer)) return kFired;
  const auto driven = [&](int racer) { return racer != kOpen && driven_[racer]; };
  return driven(hit.firer) || driven(hit.victim) ? kOnOrByAPlayer : kBetweenAgentless;
}

// A view without any hit in a race that had some may have samples and no hook.
bool Attention::Listening(int member, int64_t at_ms) const {
  const Member& listener = group_.members[member];
  return (!any_hits_ || !listener.view->sightings.empty()) && listener.view->Watched(Around(at_ms, listener));
}

bool Attention::WouldHaveReported(int member, const Hit& hit) const {
  const int witness = hit.reports.front().member;
  const Kind kind = KindOf(member, hit);
  const Habit& habit = habits_[member][kind];
  const auto entry = habit.missed_of_lone_witness.find(witness);
  // There is no entry unless it was listening at some such hit.
  if (entry == habit.missed_of_lone_witness.end() || !Listening(member, hit.at_ms)) return false;
  const Misses& doubted = entry->second;
  if ((habit.missed - doubted.all) * kSeenPerMiss > habit.seen) return false;
  if (kind >= kOthersUse) {
    return habit.seen_with_two_others >= kFewestSeen ||
           (doubted.borne_out - 1) * kSeenPerLoneMiss <= habit.seen;
  }
  // All run one game, so any instance but the doubted one can show that it tells of a car's own hits.
  for (int other = 0; other < group_.size(); ++other) {
    if (other != witness && habits_[other][kind].seen > 0) return true;
  }
  return false;
}

bool Attention::WouldReportRepair(int member, int racer, int64_t at_ms) const {
  const Habit& habit = habits_[member][kOthersUse];
  int missed = habit.missed;
  for (const auto& [witness, misses] : habit.missed_of_lone_witness) missed -= misses.all - misses.borne_out;
  const bool sees_others = habit.seen >= kFewestSeen && missed * kSeenPerMiss <= habit.seen;
  return (sees_others || seating_.Owns(group_, member, racer)) && Listening(member, at_ms);
}

}  // namespace blurlan::reconcile
