#include "agent/voice/course.h"

#include <cmath>

namespace blurlan::voice {
namespace {

constexpr int64_t kHeadingSpanMs = 200;
// Slower is a car that rocks on the spot, and faster one that is put back on the road.
constexpr float kMinMetresASecond = 1.5;
constexpr float kMaxMetresASecond = 200;

using Trail = std::deque<drain::Fix>;

float LevelDistance(const ring::Position& a, const ring::Position& b) {
  return std::hypot(b.x - a.x, b.z - a.z);
}

bool IsJump(const drain::Fix& from, const drain::Fix& to) {
  const float seconds = static_cast<float>(to.at_ms - from.at_ms) / 1000;
  return !(LevelDistance(from.position, to.position) <= kMaxMetresASecond * seconds);
}

// Between the fixes from `first` on, and not beyond them.
ring::Position PositionAt(const Trail& trail, size_t first, int64_t at_ms) {
  size_t next = first;
  while (next < trail.size() && trail[next].at_ms <= at_ms) ++next;
  if (next == first) return trail[first].position;
  const drain::Fix& from = trail[next - 1];
  if (next == trail.size() || IsJump(from, trail[next])) return from.position;
  const drain::Fix& to = trail[next];
  const float share = static_cast<float>(at_ms - from.at_ms) / static_cast<float>(to.at_ms - from.at_ms);
  return {std::lerp(from.position.x, to.position.x, share), std::lerp(from.position.y, to.position.y, share),
          std::lerp(from.position.z, to.position.z, share)};
}

}  // namespace

std::optional<Pose> Course::At(const Trail& trail, int64_t at_ms) {
  if (trail.empty() || at_ms - trail.back().at_ms > kStaleMs) return std::nullopt;
  const int64_t shown_ms = at_ms - kLagMs;
  size_t after_jump = 0;
  for (size_t i = 1; i < trail.size() && trail[i].at_ms <= shown_ms; ++i) {
    if (IsJump(trail[i - 1], trail[i])) after_jump = i;
  }
  const ring::Position now = PositionAt(trail, after_jump, shown_ms);
  const ring::Position before = PositionAt(trail, after_jump, shown_ms - kHeadingSpanMs);
  if (const float metres = LevelDistance(before, now); metres >= kMinMetresASecond * kHeadingSpanMs / 1000) {
    front_ = {(now.x - before.x) / metres, 0, (now.z - before.z) / metres};
  }
  return Pose{now, front_};
}

}  // namespace blurlan::voice
