#include "agent/sim/script.h"

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "agent/sim/random.h"

namespace blurlan::sim {
namespace {

const Trace::Frame& FrameAt(const Trace& trace, int at_ms) {
  return trace.frames[std::min<size_t>(at_ms / kTickMs, trace.frames.size() - 1)];
}

int64_t DistanceAt(const Trace& trace, int at_ms) {
  const int64_t from = FrameAt(trace, at_ms).distance_mm;
  const int64_t to = FrameAt(trace, at_ms + kTickMs).distance_mm;
  return from + (to - from) * (at_ms % kTickMs) / kTickMs;
}

// Each car draws a figure of its own over a floor of 160 by 120 m.
Point ArenaPoint(const Trace& trace, int64_t distance_mm) {
  const int64_t phase = trace.sway_phase;
  const int64_t angle = (distance_mm + 100'000) * kTurn;
  return {Wave(80'000, phase + angle / (610'000 + phase % 97 * 1000)), 0,
          Wave(60'000, 3 * phase + angle / (470'000 + phase % 89 * 1000))};
}

Point PointAt(const Script& script, const Trace& trace, int at_ms) {
  constexpr int64_t kSwayMm = 1200;
  constexpr int64_t kSwayLengthMm = 170'000;
  const int64_t distance_mm = DistanceAt(trace, at_ms);
  if (script.options.mode == Mode::kMotorMash) return ArenaPoint(trace, distance_mm);
  const int64_t sway_mm = Wave(kSwayMm, trace.sway_phase + distance_mm * kTurn / kSwayLengthMm);
  return script.route.At(distance_mm, trace.lane_mm + sway_mm);
}

// Steps of 1/1024 m are exact in a float, so nothing is left for x87 and SSE to round.
float Metres(int64_t mm) {
  const int64_t steps = mm * 1024 / 1000;
  return static_cast<float>(steps) / 1024;
}

bool Finished(const Car& car, int at_ms) { return car.finish_ms && *car.finish_ms <= at_ms; }

// The lower one is ahead. Unless `leavers_last`, a leaver stands where its parked car does.
std::tuple<int, int, int64_t, int> Standing(const Script& script, int number, int at_ms, bool leavers_last) {
  const Car& car = script.cars[number];
  const Trace& trace = script.traces[number];
  const int64_t behind_mm = -DistanceAt(trace, at_ms);
  if (at_ms >= car.ended_ms) {
    if (car.ending == Ending::kFinished && script.options.mode == Mode::kRace)
      return {0, car.place.value_or(1), 0, number};
    if (car.ending == Ending::kEliminated) return {2, -car.ended_ms, behind_mm, number};
    if (car.ending == Ending::kLeft && leavers_last) return {3, -car.ended_ms, behind_mm, number};
  }
  return {1, -FrameAt(trace, at_ms).points, behind_mm, number};
}

int PlaceAt(const Script& script, int car, int at_ms) {
  const bool decided = at_ms >= script.decided_ms;
  const std::optional<int> final_place = script.cars[car].place;
  if (final_place && (decided || Finished(script.cars[car], at_ms))) return *final_place;
  // Once the race is decided, a leaver is behind every car that has a place.
  const auto own = Standing(script, car, at_ms, false);
  int place = 1;
  for (int other = 0; other < script.options.cars; ++other) {
    if ((decided && script.cars[other].place) || Standing(script, other, at_ms, false) < own) ++place;
  }
  return place;
}

bool IsEventful(const Script& script) {
  unsigned powerups = 0;
  bool blocked = false;
  bool own_mine = false;
  bool shot_down = false;
  for (const Hit& hit : script.hits) {
    powerups |= 1U << static_cast<int>(hit.powerup);
    blocked |= hit.shielded && hit.firer != hit.victim;
    own_mine |= hit.powerup == Powerup::kMine && hit.firer == hit.victim;
    shot_down |= hit.wrecked && hit.firer != hit.victim;
  }
  const bool crashed =
      std::any_of(script.wrecks.begin(), script.wrecks.end(), [](const Wreck& wreck) { return !wreck.by; });
  return std::popcount(powerups) == 7 && blocked && own_mine && shot_down && crashed;
}

}  // namespace

CarState Script::CarAt(int car, int at_ms) const {
  at_ms = std::clamp(at_ms, 0, duration_ms);
  const Trace& trace = traces.at(car);
  const Trace::Frame& frame = FrameAt(trace, at_ms);
  const Point here = PointAt(*this, trace, at_ms);
  const int tick_ms = at_ms - at_ms % kTickMs;
  const Point from = PointAt(*this, trace, tick_ms);
  const Point to = PointAt(*this, trace, tick_ms + kTickMs);
  const auto speed = [](int64_t step_mm) { return Metres(step_mm * 1000 / kTickMs); };
  return {.health = frame.health,
          .shield_ms = frame.shield_ms,
          .position = {Metres(here.x), Metres(here.y), Metres(here.z)},
          .velocity = {speed(to.x - from.x), speed(to.y - from.y), speed(to.z - from.z)},
          .place = PlaceAt(*this, car, at_ms),
          .finished = Finished(cars[car], at_ms)};
}

std::vector<int> Script::OrderAt(int at_ms) const {
  at_ms = std::clamp(at_ms, 0, duration_ms);
  std::vector<int> order(options.cars);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return Standing(*this, a, at_ms, true) < Standing(*this, b, at_ms, true); });
  return order;
}

uint64_t Script::Fingerprint() const {
  uint64_t hash = duration_ms;
  const auto add = [&hash](std::initializer_list<int64_t> values) {
    for (const int64_t value : values) hash = Random::Mix(hash + static_cast<uint64_t>(value) + 1);
  };
  for (const Hit& hit : hits) {
    add({hit.at_ms, hit.serial, static_cast<int>(hit.powerup), hit.firer, hit.victim, hit.damage,
         hit.health_after, hit.shielded, hit.wrecked, hit.burst, hit.splash});
  }
  for (const Collision& crash : collisions) add({crash.at_ms, crash.car, crash.damage});
  for (const Wreck& wreck : wrecks) add({wreck.at_ms, wreck.respawn_ms, wreck.victim, wreck.by.value_or(-1)});
  for (const Heal& heal : heals) add({heal.at_ms, heal.car, heal.health_after});
  for (const Notice& notice : notices) add({notice.at_ms, static_cast<int>(notice.kind), notice.car});
  for (int car = 0; car < options.cars; ++car) {
    add({cars[car].finish_ms.value_or(-1), cars[car].quit_ms.value_or(-1)});
    for (int at_ms = 0; at_ms <= duration_ms; at_ms += 250) {
      const CarState state = CarAt(car, at_ms);
      add({state.health, state.shield_ms, state.place});
      for (const Vector& v : {state.position, state.velocity}) {
        add({std::bit_cast<int32_t>(v.x), std::bit_cast<int32_t>(v.y), std::bit_cast<int32_t>(v.z)});
      }
    }
  }
  return hash;
}

std::vector<Script> Series(RaceOptions options, int races) {
  std::vector<Script> scripts;
  for (int race = 0; race < races; ++race) {
    scripts.push_back(MakeScript(options));
    ++options.seed;
    options.first_serial = scripts.back().next_serial;
  }
  return scripts;
}

RaceOptions Eventful(RaceOptions options) {
  for (int tries = 0; tries < 2000; ++tries, ++options.seed) {
    if (IsEventful(MakeScript(options))) return options;
  }
  throw std::invalid_argument("no seed gives an eventful race: add cars, laps, pickups or collisions");
}

}  // namespace blurlan::sim
