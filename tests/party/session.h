// A whole LAN session as the real capture code records it with the shipped profile, on a simulated clock.
#pragma once

#include <string>
#include <vector>

#include "tests/party/party.h"

namespace blurlan::testing {

// A race of about a minute with loading, the winner's screen and the results, and the timers on.
sim::RaceOptions SessionOptions(uint64_t seed, int cars);

// PC n drives car n. The player of car n is called "Driver n", with or without an agent.
struct Session {
  Session(const sim::RaceOptions& options, int pcs, sim::Sight sight = sim::Sight::kAllHits);

  // Throws unless the captures make exactly one match.
  v1::Match Match() const;
  const v1::Racer& RacerOf(const v1::Match& match, int car) const;
  // Empty when the match has the script's hits, wrecks and endings, its order but for photo finishes, and no
  // flag on anybody's honesty. Otherwise the first difference.
  std::string Differences(const v1::Match& match) const;

  sim::Script script;
  sim::Sight sight;
  std::vector<Capture> captures;
};

}  // namespace blurlan::testing
