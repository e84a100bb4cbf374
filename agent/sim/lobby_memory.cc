#include "agent/sim/lobby_memory.h"

#include <array>
#include <utility>

#include "agent/sim/layout.h"

namespace blurlan::sim {
namespace {

std::array<uint32_t, kModsPerCar> ModIds(const RaceOptions& options, int car) {
  std::array<uint32_t, kModsPerCar> ids{};
  size_t count = 0;
  for (const FittedMod& fitted : options.mods) {
    if (fitted.car == car)
      ids.at(count++) = layout::invented::kFirstModId + static_cast<uint32_t>(fitted.mod);
  }
  return ids;
}

}  // namespace

LobbyMemory::LobbyMemory(AddressSpace& space) : space_(space), lobby_(space.Allocate(0x40)) {
  space_.Put(layout::kLobby, lobby_);
}

void LobbyMemory::SetNames(const std::vector<std::u16string>& names) {
  shown_cars_.clear();
  Link(MakeMembers(names), names.at(0));
}

void LobbyMemory::Show(const std::vector<Member>& members, const std::vector<std::u16string>& players,
                       const RaceOptions& options) {
  std::vector<int> cars;
  cars.reserve(members.size());
  for (const Member& member : members) cars.push_back(member.car);
  if (cars == shown_cars_) {
    for (size_t n = 0; n < members.size(); ++n)
      space_.Put(members_[n] + layout::kMemberState, members[n].state);
    return;
  }

  shown_cars_ = cars;
  std::vector<std::u16string> names;
  names.reserve(cars.size());
  for (const int car : cars) names.push_back(players.at(car));
  std::vector<uint32_t> made = MakeMembers(names);
  for (size_t n = 0; n < members.size(); ++n) {
    space_.Put(made[n] + layout::kMemberState, members[n].state);
    space_.Put<uint8_t>(made[n] + layout::kMemberSlot, members[n].slot);
    space_.Put(made[n] + layout::kMemberMods, ModIds(options, members[n].car));
  }
  Link(std::move(made), names.at(0));
}

void LobbyMemory::EndRace() {
  for (size_t n = 0; n < shown_cars_.size(); ++n) {
    space_.Put(members_[n] + layout::kMemberState, layout::invented::kStateInLobby);
  }
  shown_cars_.clear();
}

uint32_t LobbyMemory::link() const { return lobby_ + layout::kLobbyFirstMember; }

std::vector<uint32_t> LobbyMemory::MakeMembers(const std::vector<std::u16string>& names) {
  std::vector<uint32_t> members;
  for (const std::u16string& name : names) {
    const uint32_t member = space_.AllocateWith(junk_.Bytes(0x160));
    space_.Put<uint32_t>(member + layout::kMemberNext, 0);
    PutName(member + layout::kMemberName, name);
    if (!members.empty()) space_.Put(members.back() + layout::kMemberNext, member);
    members.push_back(member);
  }
  return members;
}

// The members are complete before they are linked, as other threads may be reading.
void LobbyMemory::Link(std::vector<uint32_t> members, const std::u16string& own_name) {
  space_.Put(link(), members.at(0));
  space_.Put<uint32_t>(lobby_ + layout::kLobbyCount, members.size());
  PutName(layout::kPlayerName, own_name);
  for (const uint32_t member : std::exchange(members_, std::move(members))) space_.Free(member);
}

void LobbyMemory::PutName(uint32_t address, const std::u16string& name) {
  std::array<char16_t, layout::kNameUnits> units{};
  name.copy(units.data(), units.size());
  space_.Put(address, units);
}

}  // namespace blurlan::sim
