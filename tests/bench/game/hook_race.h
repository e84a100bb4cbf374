// What hook_timer plays, and so what its ring must hold.
#pragma once

#include "agent/sim/options.h"

namespace blurlan::bench {

// After the race, its last hit is sent again and again.
inline constexpr int kBursts = 100;
inline constexpr int kHitsInBurst = 100;

// Busier than a real race, for enough hits to take a median of.
inline sim::RaceOptions HookRace() {
  return {.cars = sim::kMaxCars, .laps = 2, .length_m = 800, .grid_ms = 100, .pickups_per_minute = 20};
}

}  // namespace blurlan::bench
