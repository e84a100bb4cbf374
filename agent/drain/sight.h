#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>

#include "agent/ring/records.h"
#include "blurlan/v1/capture.pb.h"

namespace blurlan::drain {

// What a profile may give, as GameReport.readable_fields names it.
inline constexpr auto kFields = std::to_array<const char*>(
    {"name", "laps", "mode", "health", "shield", "position", "place", "finished", "lap"});

struct Fix {
  int64_t at_ms = 0;
  ring::Position position;
};

// What the records of one stream show of its latest race.
class Sight {
 public:
  void Add(const v1::Record& record);

  bool racing() const { return racing_; }
  bool has_raced() const { return has_raced_; }
  const std::string& player() const { return player_; }
  // The last value of each field that the race gave: of the player's own car, where that has one.
  const std::map<std::string, std::string>& values() const { return values_; }
  // Where the player's own car was in the last few samples, oldest first. Empty outside a race.
  const std::deque<Fix>& trail() const { return trail_; }

 private:
  void AddRacer(const v1::RacerState& racer);
  void AddFix(int64_t at_ms, const v1::Position& position);

  bool racing_ = false;
  bool has_raced_ = false;
  uint32_t own_racer_ = 0;
  std::string player_;
  std::map<std::string, std::string> values_;
  std::deque<Fix> trail_;
};

}  // namespace blurlan::drain
