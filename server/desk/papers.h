// What a referee reads.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "server/desk/bench.h"

namespace blurlan::desk {

// `match` is whole, and as it is shown.
v1::Card MakeCard(const history::History& history, v1::Match match);

v1::RulingEntry Describe(const history::Rulebook& rulebook, const history::LogEntry& entry);
absl::StatusOr<v1::ListRulingsReply> ListRulings(const Bench& bench, const v1::ListRulingsRequest& request);

v1::ListPlayersReply ListPlayers(const history::History& history);
// Pairs of players with alike names who have never been in one race, and whom no referee has unmerged.
std::vector<std::pair<history::PlayerIndex, history::PlayerIndex>> Lookalikes(
    const history::History& history);

}  // namespace blurlan::desk
