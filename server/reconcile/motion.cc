#include "server/reconcile/motion.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "server/reconcile/places.h"

namespace blurlan::reconcile {
namespace {

using track::kFrameMs;

// Bounds the memory that a view with a wild clock can claim.
constexpr int64_t kLongestMs = 2 * 3'600'000;
constexpr int64_t kLongestStepMs = 1'100;

// Fills what the member shows of the `missing` racers in a frame, and takes those off the list. `next` is
// where its samples were read up to for earlier frames.
void FillFrame(const Member& member, const std::vector<int>& seat_of_racer, int64_t frame, size_t& next,
               std::vector<int>& missing, track::Race& race) {
  const std::vector<int64_t>& sample_ms = member.view->sample_ms;
  const int64_t at_ms = frame * kFrameMs - member.offset_ms;
  while (next < sample_ms.size() && sample_ms[next] < at_ms) ++next;
  if (member.view->positions.empty() || next == sample_ms.size() || at_ms < sample_ms.front()) return;
  const size_t before = sample_ms[next] == at_ms ? next : next - 1;
  const int64_t step_ms = sample_ms[next] - sample_ms[before];
  if (step_ms > kLongestStepMs) return;
  const float part =
      static_cast<float>(at_ms - sample_ms[before]) / static_cast<float>(std::max<int64_t>(step_ms, 1));
  const std::span<const Point> from = member.view->positions[before];
  const std::span<const Point> to = member.view->positions[next];
  std::erase_if(missing, [&](int racer) {
    const int seat = seat_of_racer[racer];
    if (seat == kOpen) return false;
    Point& position = race.cars[racer].positions[frame];
    position = before == next ? to[seat] : Between(from[seat], to[seat], part, step_ms);
    return position.known();
  });
}

void FillPositions(const Group& group, const Seating& seating, const std::vector<int>& members,
                   track::Race& race) {
  std::vector<size_t> next_sample(group.size(), 0);
  std::vector<int> missing;
  for (int frame = 0; frame < race.frames(); ++frame) {
    missing.resize(race.cars.size());
    std::iota(missing.begin(), missing.end(), 0);
    for (auto index = members.begin(); index != members.end() && !missing.empty(); ++index) {
      FillFrame(group.members[*index], seating.seat_of_racer[*index], frame, next_sample[*index], missing,
                race);
    }
  }
}

// Fills what the member shows of the `missing` frames, and takes those off the list.
void FillHealth(const Member& member, const Track& seat, std::vector<int>& missing,
                std::vector<int>& health) {
  const auto end = seat.levels.end();
  auto level = seat.levels.begin();
  const auto until_ms = [&] {
    return level + 1 != end && level[1].after_change ? level[1].seen.from_ms : level->seen.until_ms + 1;
  };
  std::erase_if(missing, [&](int frame) {
    const int64_t at_ms = frame * kFrameMs - member.offset_ms;
    while (level != end && until_ms() <= at_ms) ++level;
    if (level == end || level->seen.from_ms > at_ms) return false;
    health[frame] = level->health;
    return true;
  });
}

std::vector<int> MergeHealth(const Group& group, const Seating& seating, const std::vector<int>& members,
                             int racer, int64_t frames) {
  std::vector<int> health(frames, kUnknownHealth);
  std::vector<int> missing(frames);
  std::iota(missing.begin(), missing.end(), 0);
  for (const int index : members) {
    const int seat = seating.seat_of_racer[index][racer];
    if (seat != kOpen)
      FillHealth(group.members[index], group.members[index].view->tracks[seat], missing, health);
  }
  return health;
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
    if (watching && seat != kOpen && member.view->tracks[seat].has_positions) return false;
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
  motion.race.cars.resize(group.racer_count());
  for (track::Car& car : motion.race.cars) car.positions.assign(frames, track::kNowhere);
  FillPositions(group, seating, members, motion.race);
  for (int racer = 0; racer < group.racer_count(); ++racer) {
    track::Car& car = motion.race.cars[racer];
    const std::vector<int>& health =
        motion.health.emplace_back(MergeHealth(group, seating, by_trust, racer, frames));
    car.wrecked.resize(frames);
    for (int frame = 0; frame < frames; ++frame) {
      if (health[frame] == 0) car.wrecked[frame] = true;
    }
    car.out_of_sight = OutOfSight(group, seating, members, racer, car);
  }
  return motion;
}

}  // namespace blurlan::reconcile
