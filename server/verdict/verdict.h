#pragma once

#include <optional>
#include <set>
#include <string>

#include "blurlan/v1/match.pb.h"
#include "server/history/rulebook.h"
#include "server/verdict/docket.h"

namespace blurlan::verdict {

// A match with the rulings on its players, places and standing applied. Those on its evidence are the
// reconciler's, and so is leaving out the strangers. `outline` is null for a race that no agent saw.
v1::Match Adjudicate(v1::Match evidence, const Outline* outline, const Role& role,
                     const history::Rulebook& rulebook);

// The keys of the views that are no witnesses of the race in that role.
std::set<std::string> StrangersIn(const Outline& race, const Role& role, const history::Rulebook& rulebook);

// What stands for the evidence of a typed-in race: nothing but its id and time.
v1::Match TypedEvidence(const history::LogEntry& typed);

}  // namespace blurlan::verdict
