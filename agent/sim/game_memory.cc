#include "agent/sim/game_memory.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "agent/sim/layout.h"

namespace blurlan::sim {

template <typename T>
void GameMemory::Put(uint32_t address, const T& value) {
  std::memcpy(space_.Find(address, sizeof value), &value, sizeof value);
}

uint32_t GameMemory::Word(uint32_t address) const {
  uint32_t value = 0;
  std::memcpy(&value, space_.Find(address, sizeof value), sizeof value);
  return value;
}

void GameMemory::PutName(uint32_t address, const std::u16string& name) {
  std::array<char16_t, layout::kNameUnits> units{};
  name.copy(units.data(), units.size());
  Put(address, units);
}

uint32_t GameMemory::AllocateJunk(uint32_t size) {
  const uint32_t address = space_.Allocate(size);
  std::memcpy(space_.Find(address, size), junk_.Bytes(static_cast<int>(size)).data(), size);
  return address;
}

GameMemory::GameMemory(AddressSpace& space)
    : space_(space),
      engine_(space.Allocate(0xd00)),
      world_(space.Allocate(0x80)),
      session_(space.Allocate(0xa40)),
      racers_object_(space.Allocate(0x100)),
      lobby_(space.Allocate(0x40)),
      screen_(space.Allocate(0x20)) {
  Put(world_ + layout::kWorldSession, session_);
  Put(world_ + layout::kWorldRacers, racers_object_);
  Put(screen_ + layout::kScreenMode, layout::kModeLanMenu);
  Put(layout::kScreen, screen_);
  Put(layout::kLobby, lobby_);
  // The world is linked with the first race, so the null link differs before and after it.
  Put(layout::kRoot, engine_);
}

void GameMemory::SetLobby(const std::vector<std::u16string>& names) {
  std::vector<uint32_t> members;
  uint32_t next = 0;
  for (auto name = names.rbegin(); name != names.rend(); ++name) {
    const uint32_t member = AllocateJunk(0x140);
    Put(member + layout::kMemberNext, next);
    PutName(member + layout::kMemberName, *name);
    members.push_back(member);
    next = member;
  }
  Put(lobby_ + layout::kLobbyFirstMember, next);
  PutName(layout::kPlayerName, names.at(0));
  for (const uint32_t member : members_) space_.Free(member);
  members_ = members;
}

void GameMemory::StartRace(const Instance& instance) {
  const RaceOptions& options = instance.script().options;
  race_ = AllocateJunk(0x340);
  for (int index = 0; index < options.cars; ++index) {
    cars_.push_back(AllocateJunk(0x200));
    racers_.push_back(AllocateJunk(0x800));
    Put(race_ + layout::kRaceCars + layout::kRaceCarStride * index, cars_.back());
    Put<int32_t>(racers_.back() + layout::kRacerIndex, index);
    Put<int32_t>(racers_.back() + layout::kRacerDamageTaken, 0);
    Put<int32_t>(racers_.back() + layout::kRacerHitsTaken, 0);
  }
  Put<uint32_t>(race_ + layout::kRaceCarCount, options.cars);
  Put<uint8_t>(race_ + layout::kRaceLocalCar, 0);
  Put<uint32_t>(race_ + layout::kRaceLocalCount, 1);  // Its width is unknown; this reads as 1 at any.
  Put<uint8_t>(layout::kLaps, options.laps);
  ShowRace(instance, 0);

  const std::vector<uint32_t> table = Links(Link::kRacers);
  for (size_t index = 0; index < table.size(); ++index) Put(table[index], racers_[index]);
  Put(screen_ + layout::kScreenMode, layout::kModeRace);
  Put(engine_ + layout::kEngineWorld, world_);
  Put(session_ + layout::kSessionRace, race_);
}

void GameMemory::ShowRace(const Instance& instance, int at_ms) {
  for (int index = 0; index < std::ssize(cars_); ++index) {
    const CarState state = instance.RacerAt(index, at_ms);
    Put(cars_[index] + layout::kCarPosition, state.position);
    Put(cars_[index] + layout::kCarVelocity, state.velocity);
    const uint32_t racer = racers_[index];
    Put<int32_t>(racer + layout::kRacerHealth, state.health);
    Put<float>(racer + layout::kRacerShield, static_cast<float>(state.shield_ms) / 1000);
    Put<uint8_t>(racer + layout::kRacerWrecked, state.health == 0);
    Put<uint8_t>(racer + layout::kRacerAlsoWrecked, state.health == 0);
    Put<uint8_t>(racer + layout::invented::kRacerPlace, state.place);
    Put<uint8_t>(racer + layout::invented::kRacerFinished, state.finished);
  }
}

void GameMemory::CountOwnHit(int damage) {
  const uint32_t racer = racers_.at(0);
  Put<uint32_t>(racer + layout::kRacerDamageTaken, Word(racer + layout::kRacerDamageTaken) + damage);
  Put<uint32_t>(racer + layout::kRacerHitsTaken, Word(racer + layout::kRacerHitsTaken) + 1);
}

void GameMemory::EndRace() {
  Put<uint32_t>(session_ + layout::kSessionRace, 0);
  for (const uint32_t link : Links(Link::kRacers)) Put<uint32_t>(link, 0);
  Put(screen_ + layout::kScreenMode, layout::kModeLanMenu);
  for (const uint32_t car : cars_) space_.Free(car);
  for (const uint32_t racer : racers_) space_.Free(racer);
  space_.Free(race_);
  cars_.clear();
  racers_.clear();
  race_ = 0;
}

uint32_t GameMemory::LookUpRacer(uint32_t index) const {
  return index < kMaxCars ? Word(racers_object_ + layout::invented::kRacersTable + 4 * index) : 0;
}

std::vector<uint32_t> GameMemory::Links(Link link) const {
  if (link == Link::kRace) return {session_ + layout::kSessionRace};
  if (link == Link::kLobby) return {lobby_ + layout::kLobbyFirstMember};
  std::vector<uint32_t> links;
  links.reserve(cars_.size());
  for (uint32_t index = 0; index < cars_.size(); ++index) {
    links.push_back(link == Link::kCars ? race_ + layout::kRaceCars + layout::kRaceCarStride * index
                                        : racers_object_ + layout::invented::kRacersTable + 4 * index);
  }
  return links;
}

}  // namespace blurlan::sim
