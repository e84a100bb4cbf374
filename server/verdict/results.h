// The places that a referee gives and takes.
#pragma once

#include <vector>

#include "blurlan/v1/match.pb.h"
#include "server/history/rulebook.h"

namespace blurlan::verdict {

// Replaces the places of the evidence, and flags the match if the evidence has since come to differ. A player
// for whom no car can be found gets a racer without one.
void ApplyResult(v1::Match& match, const history::SetResult& result, const history::Identities& identities);

// Oldest first.
void ApplyPenalties(v1::Match& match, const std::vector<const history::LogEntry*>& penalties,
                    const history::Identities& identities);

// Moves the racer down among those who have a place, or out, and those behind up.
void Demote(v1::Match& match, v1::Racer& racer, const history::Penalise& penalty);

}  // namespace blurlan::verdict
