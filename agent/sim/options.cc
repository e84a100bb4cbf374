#include "agent/sim/options.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace blurlan::sim {
namespace {

void Require(const std::string& name, int value, int least, int most) {
  if (value >= least && value <= most) return;
  throw std::invalid_argument(name + " must be from " + std::to_string(least) + " to " +
                              std::to_string(most) + ", not " + std::to_string(value));
}

void ValidateSession(const RaceOptions& options) {
  for (const int length_ms :
       {options.loading_ms, options.fly_by_ms, options.winner_screen_ms, options.results_ms}) {
    Require("a screen's length", length_ms, 0, 600'000);
  }
  for (const int length_ms : {options.arena_ms, options.hidden_timer_ms, options.visible_timer_ms}) {
    Require("a timer's length", length_ms, 0, 600'000);
  }
  if (options.load_one_by_one || options.late_mode)
    Require("the loading time", options.loading_ms, 1, 600'000);
  for (const int lag_ms : {options.health_lag_ms, options.position_lag_ms})
    Require("a lag", lag_ms, 0, 10'000);
  Require("the number of AI cars", options.ai_cars, 0, options.cars - 1);
  const int bytes = options.table_field_bytes;
  if (bytes != 1 && bytes != 2 && bytes != 4)
    throw std::invalid_argument("the table's fields must have 1, 2 or 4 bytes");
}

void ValidateCars(const RaceOptions& options) {
  const int last = options.cars - 1;
  for (const Quit& quit : options.quits) Require("a car that quits", quit.car, 0, last);
  for (const int skill : options.skills) Require("a skill", skill, 0, 100);
  std::vector<int> mods(options.cars);
  for (const FittedMod& fitted : options.mods) {
    Require("a car with a mod", fitted.car, 0, last);
    Require("a car's number of mods", ++mods[fitted.car], 0, kModsPerCar);
  }
  for (const Freeze& freeze : options.freezes) {
    Require("a car that freezes", freeze.car, 0, last);
    Require("a freeze's start", freeze.at_ms, 0, 36'000'000);
    Require("a freeze's length", freeze.for_ms, 0, 600'000);
  }
  const std::optional<PhotoFinish>& photo = options.photo_finish;
  for (const SlowCar& slow : options.slow_cars) {
    Require("a slow car", slow.car, 0, last);
    // The other car of a photo finish would wait for ever.
    const bool awaited = photo && (slow.car == photo->first || slow.car == photo->second);
    Require("a slow car's pace", slow.pace_percent, awaited ? 1 : 0, 100);
  }
  if (!photo) return;
  for (const int car : {photo->first, photo->second}) Require("a car in a photo finish", car, 0, last);
  if (photo->first == photo->second || options.mode != Mode::kRace) {
    throw std::invalid_argument("a photo finish needs two cars and a finish line");
  }
}

}  // namespace

bool RaceOptions::HasMod(int car, Mod mod) const {
  return std::find(mods.begin(), mods.end(), FittedMod{car, mod}) != mods.end();
}

void Validate(const RaceOptions& options) {
  Require("cars", options.cars, 1, kMaxCars);
  Require("laps", options.laps, 1, 99);
  Require("the shape", static_cast<int>(options.shape), 0, static_cast<int>(Shape::kPointToPoint));
  Require("the length", options.length_m, 100, 10'000);
  Require("the grid wait", options.grid_ms, 0, 600'000);
  Require("the cool-down", options.cool_down_ms, 0, 600'000);
  Require("pickups a minute", options.pickups_per_minute, 0, 120);
  Require("collisions a minute", options.collisions_per_minute, 0, 120);
  Require("the damage percentage", options.damage_percent, 0, 400);
  Require("the splash percentage", options.splash_percent, 0, 100);
  ValidateSession(options);
  ValidateCars(options);
}

}  // namespace blurlan::sim
