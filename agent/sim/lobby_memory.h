#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "agent/sim/address_space.h"
#include "agent/sim/instance.h"
#include "agent/sim/random.h"

namespace blurlan::sim {

// Keeps the lobby's list of members in an address space. A member's unknown bytes are junk.
class LobbyMemory {
 public:
  // The address space must outlive this.
  explicit LobbyMemory(AddressSpace& space);

  // The local player first. A name is cut to 16 units, and then has no terminator in the lobby.
  void SetNames(const std::vector<std::u16string>& names);
  // Also gives each member its slot, state and mods. `players` has the names by the script's car.
  void Show(const std::vector<Member>& members, const std::vector<std::u16string>& players,
            const RaceOptions& options);
  // Puts the members of the last Show back into the state that they have between races.
  void EndRace();

  // Where the pointer to the first member is stored.
  uint32_t link() const;

 private:
  std::vector<uint32_t> MakeMembers(const std::vector<std::u16string>& names);
  void Link(std::vector<uint32_t> members, const std::u16string& own_name);
  void PutName(uint32_t address, const std::u16string& name);

  AddressSpace& space_;
  Random junk_{0, 'l'};
  uint32_t lobby_;
  std::vector<uint32_t> members_;
  std::vector<int> shown_cars_;
};

}  // namespace blurlan::sim
