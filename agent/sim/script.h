#pragma once

// A seeded race whose facts are known, and the same on every platform.
//
// Cars have the script's own numbers here; instance.h has each PC's. Times count from the moment that the
// race appears in memory and are multiples of kTickMs. A script promises that:
// - a car takes at most one hit in a tick, so CarAt(victim, hit.at_ms) shows the hit's outcome;
// - a collision or respawn is at least kApartMs from the car's other changes of health;
// - a wrecked car stands still at health 0 for 2.6 to 4 s, and comes back with full health, unless
//   respawn is off;
// - every car's race ends, and one that ends short of the line stays parked.

#include <cstdint>
#include <optional>
#include <vector>

#include "agent/sim/options.h"
#include "agent/sim/route.h"

namespace blurlan::sim {

inline constexpr int kTickMs = 20;
inline constexpr int kApartMs = 450;
inline constexpr int kNeverMs = 1 << 30;

// The game's numbers. A Shield never hits.
enum class Powerup { kNitro, kShock, kShunt, kBolt, kBarge, kMine, kRepair, kShield };

// Nitro and Repair are hits too, on the car that used them.
struct Hit {
  int at_ms = 0;
  uint32_t serial = 0;
  Powerup powerup = Powerup::kNitro;
  int firer = 0;
  int victim = 0;
  int damage = 0;  // The health that it took: 0 for a Repair, on a shield or on a wreck.
  int health_after = 0;
  bool shielded = false;
  bool wrecked = false;  // It took the last of the health.
  int burst = 0;         // Shared by the bolts of a volley.
  bool splash = false;   // It shares its serial with the hit before it.
};

struct Collision {
  int at_ms = 0;
  int car = 0;
  int damage = 0;
  int health_after = 0;
};

struct Wreck {
  int at_ms = 0;
  int respawn_ms = 0;  // kNeverMs with respawn off.
  int victim = 0;
  std::optional<int> by;  // Absent for a collision; the victim itself for its own Mine or Shock.
};

// Health that comes back with no event: by Vampiric Wreck, or on the winner's screen.
struct Heal {
  int at_ms = 0;
  int car = 0;
  int health_after = 0;
};

// A pickup event that is no hit.
struct Notice {
  enum class Kind { kEnded = 2, kHitWorld = 12, kShieldOn = 14 };  // The game's event ids.
  int at_ms = 0;
  Kind kind = Kind::kEnded;
  int car = 0;
  Powerup powerup = Powerup::kNitro;
  uint32_t serial = 0;
};

// A car finishes by crossing the line, by outlasting all the others, or by staying to the end of an arena.
enum class Ending { kFinished, kTimedOut, kEliminated, kLeft };

struct Car {
  int full_health = 0;
  std::optional<int> place;      // From 1. Absent for a car that left.
  std::optional<int> finish_ms;  // Only for one that finished.
  std::optional<int> quit_ms;    // Only for one that left.
  Ending ending = Ending::kFinished;
  int ended_ms = kNeverMs;
  // In Motor Mash: 1 for a Bolt or Shock that takes health, 2 for another attack, 5 more for a wreck, and 1
  // less for wrecking itself. Which hits are light, and that a suicide subtracts, are guesses.
  int points = 0;
};

struct Vector {
  float x = 0;
  float y = 0;
  float z = 0;
};

struct CarState {
  int health = 0;
  int shield_ms = 0;  // Shielded while above 0.
  Vector position;    // Metres, Y up.
  Vector velocity;
  int place = 0;  // The running order, until it has finished.
  bool finished = false;
  bool vanished = false;  // The pointers to its car and racer are null. Only an Instance sets this.
};

// What CarAt needs of one car.
struct Trace {
  struct Frame {
    int32_t distance_mm = 0;  // From the start line, over all laps.
    int16_t health = 0;
    int16_t shield_ms = 0;
    int32_t points = 0;
  };
  std::vector<Frame> frames;  // One for each tick.
  int lane_mm = 0;
  int sway_phase = 0;
};

struct Script {
  // Times outside the race give its first or last state.
  CarState CarAt(int car, int at_ms) const;
  // The cars from first to last: finishers, then the others by points and distance, then the eliminated, with
  // the last one out first, and then leavers. From decided_ms on it is the result.
  std::vector<int> OrderAt(int at_ms) const;
  // A hash of every fact and of the cars' states, to compare builds.
  uint64_t Fingerprint() const;

  RaceOptions options;
  Route route;
  int start_ms = 0;    // The cars stand on the grid until then.
  int decided_ms = 0;  // When the last car's race ends.
  int duration_ms = 0;
  uint32_t next_serial = 0;
  std::vector<Car> cars;
  std::vector<Trace> traces;
  // Each in order of time.
  std::vector<Hit> hits;
  std::vector<Collision> collisions;
  std::vector<Wreck> wrecks;
  std::vector<Heal> heals;
  std::vector<Notice> notices;
};

// Throws std::invalid_argument for options that are out of range.
Script MakeScript(const RaceOptions& options);

// Races in a row on one route: the seed counts up and the serials run on.
std::vector<Script> Series(RaceOptions options, int races);

// The options with the first seed, from theirs on, whose race has all seven powerups, a shielded attack, a
// car on its own Mine, a wreck by another car and a wreck by collision. Throws if the rates allow none.
RaceOptions Eventful(RaceOptions options);

}  // namespace blurlan::sim
