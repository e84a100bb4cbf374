#pragma once

// A simulated LAN party. All its PCs run on one simulated clock, which starts far enough in the past for the
// finished races. They therefore play as fast as they can, and the rest in real time.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "agent/sim/options.h"

namespace blurlan::sim {

struct PartyOptions {
  std::filesystem::path rings;  // Gets the folders pc-1, pc-2, ...
  int pcs = 8;
  int finished_races = 4;
  std::optional<int> live_races;  // Absent for no end.
  uint64_t seed = 1;
  std::filesystem::path profile;  // Empty for the shipped profile alone.
  Table table = Table::kEmpty;    // Nobody has seen the real one filled.
};

struct PartyHost {
  int64_t now_unix_ms = 0;
  // Waits until that long after now_unix_ms, which is negative during the finished races. False ends the
  // party.
  std::function<bool(int64_t after_ms)> wait_until;
  std::function<void(const std::string& line)> say;  // Once for each race that ends.
};

// Throws an exception with a sentence for the user if the options or the folder cannot be used.
void RunParty(const PartyOptions& options, const PartyHost& host);

}  // namespace blurlan::sim
