#include "server/scoring/tally.h"

#include <algorithm>
#include <numeric>

namespace blurlan::scoring {

using history::Blow;
using history::Entrant;

void Tally::Add(const history::Race& race) {
  for (const Entrant& entrant : race.entrants) {
    if (entrant.player >= players_.size()) players_.resize(entrant.player + 1);
    Sums& sums = players_[entrant.player];
    ++sums.races;
    sums.penalty_points += entrant.penalty_points;
    if (powerup_ == v1::POWERUP_UNSPECIFIED) sums.totals += entrant.totals;
    if (entrant.best_lap_ms != 0 && (sums.best_lap_ms == 0 || entrant.best_lap_ms < sums.best_lap_ms)) {
      sums.best_lap_ms = entrant.best_lap_ms;
    }
    if (entrant.place == 0) continue;
    if (sums.place_counts.size() < entrant.place) sums.place_counts.resize(entrant.place);
    ++sums.place_counts[entrant.place - 1];
  }
  if (powerup_ != v1::POWERUP_UNSPECIFIED) AddBlows(race);
  if (!IsRated(race)) return;
  std::vector<Finisher> field;
  field.reserve(race.entrants.size());
  for (const Entrant& entrant : race.entrants) {
    if (!entrant.place_open) field.push_back({&players_[entrant.player].rating, entrant.place});
  }
  Rate(field);
}

void Tally::AddBlows(const history::Race& race) {
  const auto add = [&](const Blow& blow, uint8_t entrant) {
    if (entrant != Blow::kNobody) players_[race.entrants[entrant].player].totals += blow.For(entrant);
  };
  for (const Blow& blow : race.blows) {
    if (blow.powerup != powerup_) continue;
    add(blow, blow.victim);
    if (blow.firer != blow.victim) add(blow, blow.firer);
  }
}

std::vector<v1::LeaderboardRow> Tally::Rows(const history::History& history, bool with_best_laps) const {
  std::vector<v1::LeaderboardRow> rows;
  rows.reserve(players_.size());
  for (history::PlayerIndex index = 0; index < players_.size(); ++index) {
    const Sums& sums = players_[index];
    if (sums.races == 0) continue;
    const history::Player& player = (*history.players)[index];
    v1::LeaderboardRow& row = rows.emplace_back();
    row.set_player_id(player.id);
    row.set_name(player.name);
    row.set_machine(player.machine);
    row.set_races(sums.races);
    row.set_penalty_points(sums.penalty_points);
    const std::vector<uint32_t>& places = sums.place_counts;
    row.mutable_place_counts()->Assign(places.begin(), places.end());
    row.set_wins(places.empty() ? 0 : places[0]);
    row.set_podiums(std::accumulate(places.begin(), places.begin() + std::min<int>(3, places.size()), 0U));
    row.set_hits_landed(sums.totals.hits_landed);
    row.set_hits_taken(sums.totals.hits_taken);
    row.set_damage_dealt(sums.totals.damage_dealt);
    row.set_wrecks_caused(sums.totals.wrecks_caused);
    row.set_wrecks_suffered(sums.totals.wrecks_suffered);
    row.set_shield_blocks(sums.totals.shield_blocks);
    if (sums.rating.races > 0) *row.mutable_rating() = sums.rating.ToProto();
    if (with_best_laps && sums.best_lap_ms != 0) row.set_best_lap_ms(sums.best_lap_ms);
  }
  return rows;
}

bool IsRated(const history::Race& race) {
  return race.state == v1::MATCH_STATE_FINISHED &&
         std::ranges::count(race.entrants, false, &Entrant::place_open) > 1;
}

}  // namespace blurlan::scoring
