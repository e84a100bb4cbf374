#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/reconcile/positions.h"

namespace blurlan::reconcile {

inline constexpr int kMaxRacers = 20;
// How far apart two instances may put one moment: a sample period, the network's delay and a slow frame.
inline constexpr int64_t kSameMomentMs = 450;
// Samples further apart than this say nothing about the time between them.
inline constexpr int64_t kLongestStepMs = 1'100;
// More hits or changes of health in a moment than any race has. Scans of a moment stop there.
inline constexpr int kMostAtOnce = 128;

struct ViewKey {
  std::string stream_id;
  uint64_t start_seq = 0;

  auto operator<=>(const ViewKey&) const = default;
  std::string ToString() const;
  static ViewKey FromString(std::string_view text);
};

struct Interval {
  int64_t from_ms = 0;
  int64_t until_ms = 0;

  int64_t length_ms() const { return until_ms - from_ms; }
  Interval Shifted(int64_t by_ms) const { return {from_ms + by_ms, until_ms + by_ms}; }
  // Its length is negative when the two do not meet.
  Interval Overlap(const Interval& other) const {
    return {std::max(from_ms, other.from_ms), std::min(until_ms, other.until_ms)};
  }
};

using track::Point;

// Consecutive samples that showed one health.
struct Level {
  Interval seen;
  int health = 0;
  // The sample before showed another health, so `seen` starts at a change.
  bool after_change = false;
};

// What a view saw of one seat.
struct Track {
  std::vector<Level> levels;
  int most_health = 0;
  bool has_positions = false;
  std::optional<uint32_t> place;
  bool shows_finish = false;
  std::optional<int64_t> finished_ms;
  // The place improved in the very sample that first showed the finish.
  bool leapt_at_finish = false;
};

// The start of a level that follows a change.
struct HealthChange {
  int64_t at_ms = 0;
  int seat = 0;
  int health = 0;
};

// A moment between two samples.
struct Step {
  std::span<const Point> from;  // By seat.
  std::span<const Point> to;
  int64_t length_ms = 0;
  float part = 0;

  // Not known unless both samples have it.
  Point Position(int seat) const { return from[seat] + (to[seat] - from[seat]) * part; }
};

// What samples showed over some time.
struct HealthRange {
  int lowest = 0;
  int highest = 0;
  int last = 0;
  bool rose = false;
};

struct HealthReading {
  int64_t at_ms = 0;
  int health = 0;
};

// A hit as one view reported it, in its own numbering.
struct Sighting {
  uint64_t seq = 0;
  int64_t at_ms = 0;
  uint32_t serial = 0;
  int32_t powerup = 0;
  int firer = 0;
  int victim = 0;
  bool shielded = false;
  std::optional<int> health_after;
  std::optional<HealthReading> before;
};

// Something that any instance in the race would notice too, whatever its numbering and clock.
struct Landmark {
  uint32_t key = 0;
  int64_t at_ms = 0;
  auto operator<=>(const Landmark&) const = default;
};

// A time for which hits may be missing.
struct Gap {
  Interval during;
  // The record that showed it.
  uint64_t seq = 0;
  // Otherwise a record was there, and could not be read.
  bool lost = false;
};

// One instance's sight of one race. Times are the stream's own.
struct View {
  ViewKey key;
  int racer_count = 0;
  std::vector<int> own_seats;
  std::optional<uint32_t> laps;
  std::optional<uint32_t> mode;
  std::optional<uint32_t> playlist;
  std::string player;
  Interval span;
  std::optional<Interval> moving;

  std::vector<int64_t> sample_ms;
  std::vector<uint64_t> sample_seqs;
  Positions positions;
  std::vector<Track> tracks;                 // By seat.
  std::vector<HealthChange> health_changes;  // Of all tracks, oldest first.
  std::vector<Sighting> sightings;
  std::vector<Landmark> landmarks;  // Sorted.
  size_t distinct_landmarks = 0;

  std::vector<Gap> gaps;  // In order, and apart.
  // A gap hid its end, and the records after that are another race's.
  bool overran = false;
  uint32_t lost_records = 0;
  uint32_t bad_records = 0;

  bool Owns(int seat) const { return std::ranges::count(own_seats, seat) > 0; }
  // Whether it was recording all through the interval.
  bool Covers(const Interval& interval) const;
  // Whether it was taking samples too, which a frozen game does not.
  bool Watched(const Interval& interval) const;
  // Both are absent unless samples cover the whole interval.
  std::optional<HealthRange> Health(int seat, const Interval& interval) const;
  std::optional<int> LowestHealth(int seat, const Interval& interval) const;
  // Absent where samples are too far apart to tell.
  std::optional<Step> StepAt(int64_t at_ms) const;
  std::optional<Point> PositionAt(int seat, int64_t at_ms) const;
  size_t MemoryBytes() const;
};

// A view, with what its stream says about it.
struct Witness {
  std::shared_ptr<const View> view;
  std::string machine;
  int64_t start_unix_ms = 0;
  bool clock_measured = false;
  // Its race has not ended and its stream has not fallen silent.
  bool running = false;
  // The game left the race. A view that is neither this nor running was cut off.
  bool ended = false;
};

}  // namespace blurlan::reconcile
