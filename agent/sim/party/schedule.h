#pragma once

// Who is at the simulated party, and which races they drive.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "agent/sim/script.h"

namespace blurlan::sim {

inline constexpr int kMaxPcs = kMaxCars;

// The made-up player at a PC, counted from 0.
std::string PlayerName(int pc);
std::u16string_view PlayerNameUtf16(int pc);

struct Heat {
  Script script;
  std::vector<int> pcs;  // Of the first cars. The remaining cars are AI.
};

// The party's race with this number, from 0. From loading to the results it takes 75 to 130 s. After
// the first, some races have a straggler who runs out of time, or a leaver.
Heat PlanHeat(uint64_t seed, int pcs, int number, Table table = Table::kEmpty);

// Such as "9 cars, 3 laps, 61 hits, 8 wrecks, 1 out of time; won by NitroNoodle".
std::string Describe(const Heat& heat);

}  // namespace blurlan::sim
