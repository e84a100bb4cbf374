#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace blurlan::sim {

inline constexpr int kMaxCars = 20;
inline constexpr int kModsPerCar = 3;

enum class Shape { kLoop, kFigureEight, kPointToPoint };
enum class Mode { kRace, kMotorMash };
enum class Mod { kTitaniumArmor, kIronFist, kLastGasp, kVampiricWreck };

// Nobody knows which of these the real game does.
enum class Finisher { kCruises, kStops, kVanishes, kRacesOn };
enum class Leaver { kParks, kVanishes, kRemoved };  // When it is removed, the numbers close up.
enum class LobbyOrder { kCars, kJoined };           // Either way the local player is first.
// Rubbish changes with every tick. An unreadable table is one whose pointer dangles.
enum class Table { kEmpty, kFilled, kRubbish, kUnreadable };

struct Quit {
  int car = 0;
  int at_ms = 0;  // A wrecked car quits once it is back, and one that has finished stays.
  bool operator==(const Quit&) const = default;
};

struct SlowCar {
  int car = 0;
  int pace_percent = 50;  // At 0 it never moves.
  bool operator==(const SlowCar&) const = default;
};

struct FittedMod {
  int car = 0;
  Mod mod = Mod::kTitaniumArmor;
  bool operator==(const FittedMod&) const = default;
};

// The game on that car's PC stands still, and then sends at once all the events that it missed. Other PCs
// show the car standing meanwhile.
struct Freeze {
  int car = 0;
  int at_ms = 0;
  int for_ms = 0;
  bool operator==(const Freeze&) const = default;
};

// The two cars wait for each other, and cross the line about 20 ms apart.
struct PhotoFinish {
  int first = 0;
  int second = 1;
  bool operator==(const PhotoFinish&) const = default;
};

// The defaults give a busy race of about 20 s, for tests. Cars do about 45 m/s.
struct RaceOptions {
  uint64_t seed = 1;
  int cars = 3;  // 1 to kMaxCars.
  int laps = 2;  // A point-to-point route has one, whatever this says.

  // These three alone decide the route.
  uint64_t route_seed = 1;
  Shape shape = Shape::kLoop;
  int length_m = 250;  // Of a lap.

  int grid_ms = 1500;
  int cool_down_ms = 1500;  // After the race is decided.

  // Tries for each car. With no pickups there are no hits; real races are nearer to 4 than to the default.
  int pickups_per_minute = 50;
  int collisions_per_minute = 25;

  uint32_t first_serial = 1;
  int damage_percent = 100;  // Of powerups. Custom games have 0, 50 and 200.
  int splash_percent = 0;    // How many Shunts, Barges and Mines reach several cars under one serial.

  std::vector<Quit> quits;
  std::vector<int> skills;  // 0 to 100 by car, for pace and aim. Cars without one get 50.

  // A session runs: loading, fly-by, grid, race, cool-down, winner's screen, results.
  int loading_ms = 0;
  int fly_by_ms = 0;
  int winner_screen_ms = 0;  // If there is one, it repairs the winner's car.
  int results_ms = 0;

  // The game's rules.
  Mode mode = Mode::kRace;
  int arena_ms = 180'000;  // The length of a round of Motor Mash.
  bool timers = false;
  int hidden_timer_ms = 45'000;   // From the first finisher. When it runs out, it starts the visible one.
  int visible_timer_ms = 30'000;  // From the third finisher at the latest.
  bool respawn = true;            // Without it a wreck eliminates a car, and the last one left wins.
  bool one_hit = false;           // Every attack takes all the health.
  std::vector<FittedMod> mods;    // Up to three for each car.

  std::vector<SlowCar> slow_cars;
  std::optional<PhotoFinish> photo_finish;
  Finisher finisher = Finisher::kCruises;

  // The rest changes what an Instance shows, and no fact of the script.
  Leaver leaver = Leaver::kParks;
  bool load_one_by_one = false;  // The number of cars counts up during loading_ms.
  bool late_mode = false;        // The mode is still the menu's during loading_ms.
  int health_lag_ms = 0;         // Of other cars.
  int position_lag_ms = 0;       // Likewise.
  std::vector<Freeze> freezes;
  int ai_cars = 0;  // The last cars, which have no member in the lobby.
  LobbyOrder lobby_order = LobbyOrder::kJoined;
  Table table = Table::kEmpty;
  bool table_pointed = false;  // The table's address holds a pointer to its object.
  int table_field_bytes = 4;   // 1, 2 or 4.

  bool HasMod(int car, Mod mod) const;
  bool operator==(const RaceOptions&) const = default;
};

// Throws std::invalid_argument, naming the first option that is out of range.
void Validate(const RaceOptions& options);

}  // namespace blurlan::sim
