// Asks what the dashboard's pages ask, with the choices that their users make.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "tests/bench/history/venue.h"

namespace blurlan::bench {

// Each call makes one query, checks the reply, and gives the time that the query took.
class Reader {
 public:
  explicit Reader(const Venue& venue);

  double LeaderboardMs();
  double HistoryPageMs();
  double MatchMs();
  double PlayerMs();
  // With all results and no filter, as a leaderboard's breakdown of points asks.
  double CareerMs();

 private:
  double TimeMs(const std::string& route);
  void Expect(const std::string& part) const;
  size_t Below(size_t count) { return random_() % count; }
  bool OneIn(size_t count) { return Below(count) == 0; }
  std::string Filters();
  std::string Points();
  std::string Player() { return players_[Below(players_.size())]; }

  const Venue& venue_;
  std::mt19937 random_{1};
  std::vector<std::string> players_;
  std::vector<std::string> full_matches_;
  std::string route_;
  std::string reply_;
  // The next page of the last list, if it has one.
  std::string older_;
};

}  // namespace blurlan::bench
