#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "agent/sim/address_space.h"
#include "agent/sim/instance.h"
#include "agent/sim/lobby_memory.h"
#include "agent/sim/random.h"

namespace blurlan::sim {

// Keeps one instance's structures in an address space, in the game's layout. Unknown bytes of a race's
// objects are junk. A race is linked last and unlinked first, as other threads may be reading.
class GameMemory {
 public:
  // Starts in the menu. The address space must outlive this.
  explicit GameMemory(AddressSpace& space);

  // As LobbyMemory::SetNames.
  void SetLobby(const std::vector<std::u16string>& names) { lobby_.SetNames(names); }

  // With the names of `players`, by the script's car, the lobby follows the race. Without, it stays as it is.
  void StartRace(const Instance& instance, std::vector<std::u16string> players = {});
  void ShowRace(const Instance& instance, int at_ms);
  // For the racer that has this index on the full grid.
  void ShowHealth(int grid_index, int health, int shield_ms);
  // The game counts these only for its own car.
  void CountOwnHit(int damage);
  void EndRace();

  // The `this` that the racer look-up needs, and what it returns: 0 when there is no such racer.
  uint32_t look_up_this() const { return racers_object_; }
  uint32_t LookUpRacer(uint32_t index) const;

  // Where pointers of one kind are stored during a race, for tests that spoil them.
  enum class Link { kCars, kRacers, kRace, kLobby };
  std::vector<uint32_t> Links(Link link) const;

 private:
  void ShowCar(int grid_index, const CarState& state);
  void Seat(std::vector<std::optional<int>> seats);
  void PlaceTable(const RaceOptions& options);
  void ShowTable(const std::vector<std::vector<uint8_t>>& slots);
  uint32_t CarLink(uint32_t index) const;
  uint32_t RacerLink(uint32_t index) const;

  AddressSpace& space_;
  Random junk_{0};
  uint32_t engine_, world_, session_, racers_object_;
  LobbyMemory lobby_;
  uint32_t screen_, model_name_;
  uint32_t race_ = 0;
  uint32_t table_object_ = 0;
  std::vector<std::u16string> players_;
  std::vector<uint32_t> cars_, racers_;  // By the index on the full grid.
  // That index for each present one. Absent for a car that has vanished.
  std::vector<std::optional<int>> seats_;
};

}  // namespace blurlan::sim
