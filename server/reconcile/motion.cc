#include "server/reconcile/motion.h"

#include <algorithm>
#include <map>

#include "server/reconcile/places.h"

namespace blurlan::reconcile {
namespace {

using track::kFrameMs;

// Bounds the memory that a view with a wild clock can claim.
constexpr int64_t kLongestMs = 2 * 3'600'000;
constexpr int64_t kLongestStepMs = 1'100;

int64_t FrameFrom(int64_t at_ms) { return (std::max<int64_t>(at_ms, 0) + kFrameMs - 1) / kFrameMs; }

void FillPositions(const Member& member, const Track& seat, std::vector<track::Point>& positions) {
  if (seat.positions.empty()) return;
  const std::vector<int64_t>& sample_ms = member.view->sample_ms;
  const auto sample = [&](size_t i) { return seat.positions[i]; };
  size_t next = 0;
  for (int64_t frame = FrameFrom(sample_ms.front() + member.offset_ms); frame < std::ssize(positions);
       ++frame) {
    if (positions[frame].known()) continue;
    const int64_t at_ms = frame * kFrameMs - member.offset_ms;
    next = std::lower_bound(sample_ms.begin() + next, sample_ms.end(), at_ms) - sample_ms.begin();
    if (next == sample_ms.size()) return;
    if (sample_ms[next] == at_ms) {
      positions[frame] = sample(next);
    } else if (const int64_t step_ms = sample_ms[next] - sample_ms[next - 1]; step_ms <= kLongestStepMs) {
      const float part = static_cast<float>(at_ms - sample_ms[next - 1]) / static_cast<float>(step_ms);
      positions[frame] = Between(sample(next - 1), sample(next), part, step_ms);
    }
  }
}

void FillHealth(const Member& member, const Track& seat, std::vector<int>& health) {
  for (size_t i = 0; i < seat.levels.size(); ++i) {
    const Level& level = seat.levels[i];
    const bool unbroken = i + 1 < seat.levels.size() && seat.levels[i + 1].after_change;
    const int64_t until_ms = unbroken ? seat.levels[i + 1].seen.from_ms : level.seen.until_ms + 1;
    const int64_t end = std::min(FrameFrom(until_ms + member.offset_ms), std::ssize(health));
    for (int64_t frame = FrameFrom(level.seen.from_ms + member.offset_ms); frame < end; ++frame) {
      if (health[frame] == kUnknownHealth) health[frame] = level.health;
    }
  }
}

// Whether the race went on after the racer's last position, with no view that saw its car go.
bool OutOfSight(const Group& group, const Seating& seating, const std::vector<int>& members, int racer,
                const track::Car& car) {
  constexpr int64_t kMomentMs = 2'000;
  const auto last = std::find_if(car.positions.rbegin(), car.positions.rend(),
                                 [](const track::Point& point) { return point.known(); });
  const int64_t gone_ms = (car.positions.rend() - last) * kFrameMs;
  bool went_on = false;
  for (const int index : members) {
    const Member& member = group.members[index];
    const std::vector<int64_t>& sample_ms = member.view->sample_ms;
    const int64_t own_gone_ms = gone_ms - member.offset_ms;
    if (sample_ms.empty() || sample_ms.back() <= own_gone_ms + kMomentMs) continue;
    const int seat = seating.seat_of_racer[index][racer];
    const bool watching =
        gone_ms < kLongestMs && *std::ranges::upper_bound(sample_ms, own_gone_ms) <= own_gone_ms + kMomentMs;
    if (watching && seat != kOpen && !member.view->tracks[seat].positions.empty()) return false;
    went_on = true;
  }
  return went_on;
}

// What most views say; a PC that joined another's lobby may still hold its own setting.
std::optional<int> StatedLaps(const Group& group) {
  constexpr uint32_t kMostLaps = 255;
  std::map<uint32_t, int> votes;
  for (const Member& member : group.members) {
    const uint32_t laps = member.view->laps.value_or(0);
    if (laps >= 1 && laps <= kMostLaps) ++votes[laps];
  }
  if (votes.empty()) return std::nullopt;
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

}  // namespace

track::Point Between(const track::Point& from, const track::Point& to, float part, int64_t apart_ms) {
  const bool respawned =
      Distance(from, to) > track::kJumpM * std::max<int64_t>(apart_ms, kFrameMs) / kFrameMs;
  if (respawned) return part < 0.5F ? from : to;
  return from + (to - from) * part;
}

Motion MergeMotion(const Group& group, const Seating& seating, const std::vector<int>& members,
                   const std::vector<bool>& doubted) {
  std::vector<int> by_trust = members;
  std::stable_partition(by_trust.begin(), by_trust.end(), [&](int member) { return !doubted[member]; });
  int64_t frames = 0;
  for (const int index : members) {
    const Member& member = group.members[index];
    if (member.view->sample_ms.empty()) continue;
    const int64_t last_ms = std::min(member.view->sample_ms.back() + member.offset_ms, kLongestMs);
    frames = std::max(frames, last_ms / kFrameMs + 1);
  }
  Motion motion{.race = {.laps = StatedLaps(group), .running = StillRunning(group)}};
  for (int racer = 0; racer < group.racer_count(); ++racer) {
    track::Car& car = motion.race.cars.emplace_back();
    std::vector<int>& health = motion.health.emplace_back(frames, kUnknownHealth);
    car.positions.assign(frames, track::kNowhere);
    for (const int index : members) {
      const int seat = seating.seat_of_racer[index][racer];
      if (seat != kOpen)
        FillPositions(group.members[index], group.members[index].view->tracks[seat], car.positions);
    }
    for (const int index : by_trust) {
      const int seat = seating.seat_of_racer[index][racer];
      if (seat != kOpen) FillHealth(group.members[index], group.members[index].view->tracks[seat], health);
    }
    for (const int value : health) car.wrecked.push_back(value == 0);
    car.out_of_sight = OutOfSight(group, seating, members, racer, car);
  }
  return motion;
}

}  // namespace blurlan::reconcile
