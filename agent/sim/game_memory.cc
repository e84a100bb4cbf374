#include "agent/sim/game_memory.h"

#include <algorithm>
#include <array>
#include <utility>

#include "agent/sim/layout.h"

namespace blurlan::sim {

GameMemory::GameMemory(AddressSpace& space)
    : space_(space),
      engine_(space.Allocate(0xd00)),
      world_(space.Allocate(0x80)),
      session_(space.Allocate(0xa40)),
      racers_object_(space.Allocate(0x100)),
      lobby_(space),
      screen_(space.Allocate(0x20)),
      model_name_(space.Allocate(0x40)) {
  space_.Put(world_ + layout::kWorldSession, session_);
  space_.Put(world_ + layout::kWorldRacers, racers_object_);
  space_.Put(screen_ + layout::kScreenMode, layout::kModeLanMenu);
  space_.Put(layout::kScreen, screen_);
  space_.Put(model_name_, layout::invented::kModelName);
  // The world is linked with the first race, so the null link differs before and after it.
  space_.Put(layout::kRoot, engine_);
}

void GameMemory::StartRace(const Instance& instance, std::vector<std::u16string> players) {
  const RaceOptions& options = instance.script().options;
  players_ = std::move(players);
  race_ = space_.AllocateWith(junk_.Bytes(0x340));
  for (int index = 0; index < options.cars; ++index) {
    cars_.push_back(space_.AllocateWith(junk_.Bytes(0x2b0)));
    racers_.push_back(space_.AllocateWith(junk_.Bytes(0x800)));
    space_.Put(cars_.back() + layout::kCarModel, index % 5 == 4 ? layout::invented::kDangling : model_name_);
    space_.Put<int32_t>(racers_.back() + layout::kRacerDamageTaken, 0);
    space_.Put<int32_t>(racers_.back() + layout::kRacerHitsTaken, 0);
  }
  space_.Put<uint8_t>(race_ + layout::kRaceLocalCar, 0);
  space_.Put<uint32_t>(race_ + layout::kRaceLocalCount, 1);  // Its width is unknown; this reads as 1 at any.
  space_.Put<uint8_t>(layout::kLaps, options.laps);
  PlaceTable(options);
  ShowRace(instance, 0);

  space_.Put(engine_ + layout::kEngineWorld, world_);
  space_.Put(session_ + layout::kSessionRace, race_);
}

void GameMemory::ShowRace(const Instance& instance, int at_ms) {
  std::vector<std::optional<int>> seats;
  for (const int car : instance.SeatsAt(at_ms)) {
    const int grid_index = instance.IndexOf(car);
    const CarState state = instance.RacerAt(grid_index, at_ms);
    ShowCar(grid_index, state);
    seats.push_back(state.vanished ? std::nullopt : std::optional(grid_index));
  }
  if (seats != seats_) Seat(std::move(seats));
  space_.Put(screen_ + layout::kScreenMode, instance.ModeAt(at_ms));

  const RaceOptions& options = instance.script().options;
  if (!players_.empty()) lobby_.Show(instance.LobbyAt(at_ms), players_, options);
  if (options.table == Table::kFilled || options.table == Table::kRubbish) ShowTable(instance.TableAt(at_ms));
}

void GameMemory::ShowCar(int grid_index, const CarState& state) {
  space_.Put(cars_[grid_index] + layout::kCarPosition, state.position);
  space_.Put(cars_[grid_index] + layout::kCarVelocity, state.velocity);
  ShowHealth(grid_index, state.health, state.shield_ms);
  space_.Put<uint8_t>(racers_[grid_index] + layout::invented::kRacerPlace, state.place);
  space_.Put<uint8_t>(racers_[grid_index] + layout::invented::kRacerFinished, state.finished);
}

void GameMemory::ShowHealth(int grid_index, int health, int shield_ms) {
  const uint32_t racer = racers_.at(grid_index);
  space_.Put<int32_t>(racer + layout::kRacerHealth, health);
  space_.Put<float>(racer + layout::kRacerShield, static_cast<float>(shield_ms) / 1000);
  space_.Put<uint8_t>(racer + layout::kRacerWrecked, health == 0);
  space_.Put<uint8_t>(racer + layout::kRacerAlsoWrecked, health == 0);
}

void GameMemory::Seat(std::vector<std::optional<int>> seats) {
  const size_t count = seats.size();
  // The slots that fall out of use are cleared too.
  seats.resize(std::max(count, seats_.size()));
  for (uint32_t index = 0; index < seats.size(); ++index) {
    const std::optional<int> seat = seats[index];
    if (seat) space_.Put(racers_[*seat] + layout::kRacerIndex, index);
    space_.Put(CarLink(index), seat ? cars_[*seat] : 0);
    space_.Put(RacerLink(index), seat ? racers_[*seat] : 0);
  }
  space_.Put<uint32_t>(race_ + layout::kRaceCarCount, count);
  seats.resize(count);
  seats_ = std::move(seats);
}

void GameMemory::PlaceTable(const RaceOptions& options) {
  table_object_ = layout::kTableObject;
  if (options.table == Table::kUnreadable) {
    space_.Put(layout::kTableObject, layout::invented::kDangling);
  } else if (options.table_pointed) {
    table_object_ = space_.Allocate(layout::kTable + layout::kTableSlots * layout::kTableStride);
    space_.Put(layout::kTableObject, table_object_);
  }
}

void GameMemory::ShowTable(const std::vector<std::vector<uint8_t>>& slots) {
  uint32_t address = table_object_ + layout::kTable;
  for (const std::vector<uint8_t>& slot : slots) {
    std::copy(slot.begin(), slot.end(), space_.Find(address, slot.size()));
    address += layout::kTableStride;
  }
}

void GameMemory::CountOwnHit(int damage) {
  const uint32_t damage_taken = racers_.at(0) + layout::kRacerDamageTaken;
  const uint32_t hits_taken = racers_.at(0) + layout::kRacerHitsTaken;
  space_.Put<uint32_t>(damage_taken, space_.Word(damage_taken) + damage);
  space_.Put<uint32_t>(hits_taken, space_.Word(hits_taken) + 1);
}

void GameMemory::EndRace() {
  space_.Put<uint32_t>(session_ + layout::kSessionRace, 0);
  Seat({});
  space_.Put(screen_ + layout::kScreenMode, layout::kModeLanMenu);
  lobby_.EndRace();
  ShowTable(std::vector(layout::kTableSlots, std::vector<uint8_t>(kTableHeadBytes)));
  space_.Put<uint32_t>(layout::kTableObject, 0);
  if (table_object_ != layout::kTableObject) space_.Free(table_object_);
  for (const uint32_t car : cars_) space_.Free(car);
  for (const uint32_t racer : racers_) space_.Free(racer);
  space_.Free(race_);
  cars_.clear();
  racers_.clear();
  race_ = 0;
}

uint32_t GameMemory::LookUpRacer(uint32_t index) const {
  return index < kMaxCars ? space_.Word(RacerLink(index)) : 0;
}

std::vector<uint32_t> GameMemory::Links(Link link) const {
  if (link == Link::kRace) return {session_ + layout::kSessionRace};
  if (link == Link::kLobby) return {lobby_.link()};
  std::vector<uint32_t> links;
  links.reserve(seats_.size());
  for (uint32_t index = 0; index < seats_.size(); ++index) {
    links.push_back(link == Link::kCars ? CarLink(index) : RacerLink(index));
  }
  return links;
}

uint32_t GameMemory::CarLink(uint32_t index) const {
  return race_ + layout::kRaceCars + layout::kRaceCarStride * index;
}

uint32_t GameMemory::RacerLink(uint32_t index) const {
  return racers_object_ + layout::invented::kRacersTable + 4 * index;
}

}  // namespace blurlan::sim
