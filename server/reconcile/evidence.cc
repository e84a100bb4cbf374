#include "server/reconcile/evidence.h"

#include <algorithm>
#include <cmath>

#include "server/reconcile/payload.h"

namespace blurlan::reconcile {
namespace {

// Each kind has a cap, so that one instance that is wrong about one car cannot outweigh all else.
constexpr double kSharedHitCost = -4;
constexpr double kSharedChangeCost = -3;
constexpr int kMostSharedChanges = 5;
constexpr double kHealthConflictCost = 5;
constexpr int kMostHealthConflicts = 2;

// Far more than it takes to tell, and than a race has.
constexpr size_t kMostSharedHits = 50'000;
constexpr int kMostLevels = 4'096;

constexpr int kProbes = 32;
constexpr int kFewestProbes = 4;
// An instance draws remote cars a little late. Faster or slower than this is another car.
constexpr float kLongestLagS = 0.25;
constexpr float kNearM = 30;

// Any number of hits can leave a wreck at 0, or a shielded car as it was.
bool LoweredHealth(const Sighting& sighting) {
  return UsualDamage(sighting.powerup) > 0 && !sighting.shielded && sighting.health_after > 0 &&
         sighting.before && sighting.before->health > sighting.health_after;
}

void CompareHits(const View& a, const View& b, int64_t offset_ms, Evidence& evidence) {
  auto first = b.sightings.begin();
  for (const Sighting& ours : a.sightings) {
    while (first != b.sightings.end() && first->at_ms + offset_ms < ours.at_ms - kSameMomentMs) ++first;
    const auto last = first + std::min<ptrdiff_t>(kMostAtOnce, b.sightings.end() - first);
    for (auto theirs = first; theirs != last && theirs->at_ms + offset_ms <= ours.at_ms + kSameMomentMs;
         ++theirs) {
      if (ours.powerup != theirs->powerup) continue;
      if (ours.serial != theirs->serial) {
        if (ours.health_after == theirs->health_after && LoweredHealth(ours) && LoweredHealth(*theirs) &&
            evidence.other_serials.size() < kMostSharedHits) {
          evidence.other_serials.push_back({ours.victim, theirs->victim, ours.at_ms, true});
        }
        continue;
      }
      if (ours.health_after && theirs->health_after && ours.health_after != theirs->health_after) continue;
      evidence.hit_costs[ours.firer][theirs->firer] += kSharedHitCost;
      evidence.hit_costs[ours.victim][theirs->victim] += kSharedHitCost;
      if (evidence.moments.size() < kMostSharedHits) {
        evidence.moments.push_back({ours.victim, theirs->victim, ours.at_ms, true});
      }
    }
  }
}

void CompareHealth(const View& a, int row, const View& b, int column, int64_t offset_ms, Evidence& evidence) {
  const std::vector<Level>& our_levels = a.tracks[row].levels;
  const std::vector<Level>& their_levels = b.tracks[column].levels;
  int shared = 0;
  int& conflicts = evidence.health_conflicts[row][column];
  auto ours = our_levels.begin();
  auto theirs = their_levels.begin();
  for (int step = 0; step < kMostLevels && ours != our_levels.end() && theirs != their_levels.end(); ++step) {
    const Interval their_time = theirs->seen.Shifted(offset_ms);
    const int64_t together_ms = ours->seen.Overlap(their_time).length_ms();
    if (ours->health != theirs->health) {
      conflicts += together_ms > kSameMomentMs;
    } else if (ours->after_change && theirs->after_change && together_ms >= 0 &&
               std::abs(ours->seen.from_ms - their_time.from_ms) <= kSameMomentMs) {
      ++shared;
      evidence.moments.push_back({row, column, ours->seen.from_ms, false});
    }
    if (ours->seen.until_ms < their_time.until_ms) {
      ++ours;
    } else {
      ++theirs;
    }
  }
  evidence.health_costs[row][column] = kSharedChangeCost * std::min(shared, kMostSharedChanges) +
                                       kHealthConflictCost * std::min(conflicts, kMostHealthConflicts);
}

struct Probe {
  bool known = false;
  Point position;
  Point velocity;
};
using Probes = std::array<Probe, kProbes>;

// A fixed number of probes keeps the cost the same however long the race.
std::vector<Probes> ProbeCars(const View& view, const Interval& window) {
  constexpr int64_t kStepMs = 100;
  std::vector<Probes> cars(view.racer_count);
  for (int seat = 0; seat < view.racer_count; ++seat) {
    for (int i = 0; i < kProbes; ++i) {
      const int64_t at_ms = window.from_ms + window.length_ms() * (2 * i + 1) / (2 * kProbes);
      const std::optional<Point> now = view.PositionAt(seat, at_ms);
      const std::optional<Point> next = view.PositionAt(seat, at_ms + kStepMs);
      if (now && next) cars[seat][i] = {true, *now, (*next - *now) * (1000.0F / kStepMs)};
    }
  }
  return cars;
}

// The distance that three probes in four stay under, once a steady lag is taken out.
double UsualDistance(const Probes& ours, const Probes& theirs) {
  float along = 0;
  float speeds = 0;
  for (int i = 0; i < kProbes; ++i) {
    const Point apart = ours[i].position - theirs[i].position;
    // Faster than a car means a respawn.
    const float speed = theirs[i].velocity.Dot(theirs[i].velocity);
    if (!ours[i].known || !theirs[i].known || apart.Dot(apart) > kNearM * kNearM || speed > 150 * 150)
      continue;
    along += apart.Dot(theirs[i].velocity);
    speeds += speed;
  }
  const float lag_s = speeds > 0 ? std::clamp(along / speeds, -kLongestLagS, kLongestLagS) : 0;
  std::array<float, kProbes> squares{};
  int known = 0;
  for (int i = 0; i < kProbes; ++i) {
    if (!ours[i].known || !theirs[i].known) continue;
    const Point apart = ours[i].position - theirs[i].position - theirs[i].velocity * lag_s;
    squares[known++] = apart.Dot(apart);
  }
  if (known < kFewestProbes) return -1;
  auto* const usual = squares.begin() + known * 3 / 4;
  std::nth_element(squares.begin(), usual, squares.begin() + known);
  return std::sqrt(*usual);
}

void ComparePositions(const View& a, const View& b, int64_t offset_ms, Evidence& evidence) {
  Interval window = evidence.overlap;
  if (a.moving && b.moving) {
    // Every race on a route has the same grid, so the time spent standing on it says nothing about the race.
    const Interval moving = a.moving->Overlap(b.moving->Shifted(offset_ms));
    evidence.moving_overlap_ms = std::max<int64_t>(moving.length_ms(), 0);
    if (evidence.moving_overlap_ms > 0) window = moving;
  }
  const std::vector<Probes> ours = ProbeCars(a, window);
  const std::vector<Probes> theirs = ProbeCars(b, window.Shifted(-offset_ms));
  for (int row = 0; row < a.racer_count; ++row) {
    for (int column = 0; column < a.racer_count; ++column) {
      const double metres = window.length_ms() > 0 ? UsualDistance(ours[row], theirs[column]) : -1;
      evidence.distances_m[row][column] = metres;
      // From -11 for the same spot, through 0 at 8 m, to 10 at 100 m.
      if (metres >= 0)
        evidence.position_costs[row][column] = 4 * std::log((0.5 + std::min(metres, 100.0)) / 8.5);
    }
  }
}

}  // namespace

Evidence Compare(const View& a, const View& b, int64_t offset_ms) {
  Evidence evidence{.overlap = a.span.Overlap(b.span.Shifted(offset_ms))};
  CompareHits(a, b, offset_ms, evidence);
  for (int row = 0; row < a.racer_count; ++row) {
    for (int column = 0; column < a.racer_count; ++column)
      CompareHealth(a, row, b, column, offset_ms, evidence);
  }
  ComparePositions(a, b, offset_ms, evidence);
  return evidence;
}

}  // namespace blurlan::reconcile
