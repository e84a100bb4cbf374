#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "agent/drain/sight.h"
#include "agent/ring/records.h"

namespace blurlan::voice {

struct Pose {
  ring::Position position;
  ring::Position front;  // Level, and of length 1.
};

// Makes a smooth path of a car's samples. It lags so as to move between two of them, where guessing ahead
// would jerk at every turn. All PCs lag alike, so the cars keep their distances.
class Course {
 public:
  static constexpr int64_t kLagMs = 260;
  static constexpr int64_t kStaleMs = 2'000;

  // Absent when the newest fix is stale. The game gives no heading, so it is the way that the car last moved.
  std::optional<Pose> At(const std::deque<drain::Fix>& trail, int64_t at_ms);

 private:
  ring::Position front_ = {.z = 1};
};

}  // namespace blurlan::voice
