// What happens in the games of one seed, whatever befalls their delivery.
#pragma once

#include <cstdint>
#include <vector>

#include "blurlan/v1/capture.pb.h"

namespace blurlan::simulation {

struct Action {
  enum class Kind { kPlay, kDrop, kCloseGame, kKillGame };
  int64_t at_ms = 0;
  Kind kind = Kind::kPlay;
  v1::Record record;  // The start of a race also starts a game, if none runs.
};

struct Plan {
  std::vector<std::vector<Action>> pcs;  // Each in order of time.
  int64_t end_ms = 0;
  // An offset takes a sequence number whenever it comes, and so changes the ids of later matches.
  bool measures_clock = false;
};

// Two short races of two or three PCs.
Plan MakePlan(uint64_t seed);

}  // namespace blurlan::simulation
