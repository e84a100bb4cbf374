// What hook_timer plays, and so what its ring must hold.
#pragma once

#include "agent/sim/options.h"

namespace blurlan::bench {

// After the race, its last hit is sent again and again.
inline constexpr int kBursts = 100;
inline constexpr int kHitsInBurst = 100;

// The line that hook_timer prints before its timed race.
inline constexpr char kRaceBegins[] = "race begins";

// Pickups for each car in a minute: about as in a real race, and enough to take a median of the hits.
inline constexpr int kUsualPickups = 4;
inline constexpr int kBusyPickups = 20;

// The results table changes with the running order.
inline sim::RaceOptions HookRace(int pickups_per_minute) {
  return {.cars = sim::kMaxCars,
          .laps = 2,
          .length_m = 800,
          .grid_ms = 100,
          .pickups_per_minute = pickups_per_minute,
          .table = sim::Table::kFilled};
}

}  // namespace blurlan::bench
