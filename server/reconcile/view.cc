#include "server/reconcile/view.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace blurlan::reconcile {

std::string ViewKey::ToString() const { return stream_id + "-" + std::to_string(start_seq); }

ViewKey ViewKey::FromString(std::string_view text) {
  const size_t dash = text.rfind('-');
  ViewKey key{std::string(text.substr(0, dash))};
  std::from_chars(text.data() + dash + 1, text.data() + text.size(), key.start_seq);
  return key;
}

Interval Interval::Overlap(const Interval& other) const {
  return {std::max(from_ms, other.from_ms), std::min(until_ms, other.until_ms)};
}

bool View::Owns(int seat) const { return std::ranges::find(own_seats, seat) != own_seats.end(); }

bool View::Covers(const Interval& interval) const {
  const auto gap =
      std::ranges::partition_point(gaps, [&](const Gap& g) { return g.during.until_ms < interval.from_ms; });
  return span.from_ms <= interval.from_ms && interval.until_ms <= span.until_ms &&
         (gap == gaps.end() || gap->during.from_ms > interval.until_ms);
}

bool View::Watched(const Interval& interval) const {
  auto sample = std::ranges::upper_bound(sample_ms, interval.from_ms);
  if (sample == sample_ms.begin() || !Covers(interval)) return false;
  for (int read = 0; sample[-1] < interval.until_ms; ++sample) {
    if (sample == sample_ms.end() || *sample - sample[-1] > kLongestStepMs || ++read > kMostAtOnce)
      return false;
  }
  return true;
}

std::optional<HealthRange> View::Health(int seat, const Interval& interval) const {
  const std::vector<Level>& levels = tracks[seat].levels;
  auto level = std::partition_point(levels.begin(), levels.end(),
                                    [&](const Level& l) { return l.seen.from_ms <= interval.from_ms; });
  if (level == levels.begin()) return std::nullopt;
  --level;
  HealthRange range{level->health, level->health, level->health};
  for (int read = 1; level->seen.until_ms < interval.until_ms; ++read) {
    ++level;
    if (level == levels.end() || !level->after_change || read > kMostAtOnce) return std::nullopt;
    range = {std::min(range.lowest, level->health), std::max(range.highest, level->health), level->health,
             range.rose || level->health > range.last};
  }
  return range;
}

std::optional<int> View::LowestHealth(int seat, const Interval& interval) const {
  const std::optional<HealthRange> range = Health(seat, interval);
  return range ? std::optional(range->lowest) : std::nullopt;
}

std::optional<Point> View::PositionAt(int seat, int64_t at_ms) const {
  const std::vector<Point>& positions = tracks[seat].positions;
  const size_t next = std::upper_bound(sample_ms.begin(), sample_ms.end(), at_ms) - sample_ms.begin();
  if (next == 0 || next >= positions.size()) return std::nullopt;
  const int64_t step_ms = sample_ms[next] - sample_ms[next - 1];
  const float part = static_cast<float>(at_ms - sample_ms[next - 1]) / static_cast<float>(step_ms);
  const Point point = positions[next - 1] + (positions[next] - positions[next - 1]) * part;
  if (step_ms > kLongestStepMs || std::isnan(point.x)) return std::nullopt;
  return point;
}

size_t View::MemoryBytes() const {
  size_t bytes = sizeof(View) + sample_ms.capacity() * (sizeof(int64_t) + sizeof(uint64_t)) +
                 gaps.capacity() * sizeof(Gap) + sightings.capacity() * sizeof(Sighting) +
                 landmarks.capacity() * sizeof(Landmark);
  for (const Track& track : tracks) {
    bytes +=
        sizeof(Track) + track.levels.capacity() * sizeof(Level) + track.positions.capacity() * sizeof(Point);
  }
  return bytes;
}

}  // namespace blurlan::reconcile
