#pragma once

#include <vector>

#include "server/history/history.h"
#include "server/scoring/rating.h"

namespace blurlan::scoring {

// Every player's sums and rating over some races.
class Tally {
 public:
  // With a powerup, the totals count only its hits.
  explicit Tally(v1::Powerup powerup = v1::POWERUP_UNSPECIFIED) : powerup_(powerup) {}

  // Call in the order that the races ran. A running race is not rated, so it may come at any point.
  void Add(const history::Race& race);

  // For a player of a race that was added.
  const Rating& rating(history::PlayerIndex player) const { return players_[player].rating; }
  // One for each player who raced, without points or rank.
  std::vector<v1::LeaderboardRow> Rows(const history::History& history, bool with_best_laps) const;

 private:
  struct Sums {
    uint32_t races = 0;
    uint32_t best_lap_ms = 0;
    uint32_t penalty_points = 0;
    history::Totals totals;
    Rating rating;
    std::vector<uint32_t> place_counts;
  };

  void AddBlows(const history::Race& race);

  v1::Powerup powerup_;
  std::vector<Sums> players_;
};

// Whether it has places, and more than one player.
bool IsRated(const history::Race& race);

}  // namespace blurlan::scoring
