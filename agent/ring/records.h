// What a ring holds, as its reader hands it out. Absent means unreadable or implausible, never zero.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace blurlan::ring {

struct RaceStart {
  uint32_t racer_count = 0;
  std::vector<uint32_t> local_racers;
  std::optional<uint32_t> laps;
  std::string player;  // Valid UTF-8 without NUL; empty if unknown.
  std::optional<uint32_t> mode;
  std::optional<uint32_t> playlist;
};

// In metres, Y up. Always finite.
struct Position {
  float x = 0;
  float y = 0;
  float z = 0;
};

struct RacerSample {
  uint32_t index = 0;
  std::optional<int32_t> health;
  std::optional<Position> position;
  std::optional<uint32_t> place;
  std::optional<bool> finished;
  std::optional<uint32_t> lap;
};

struct Sample {
  std::vector<RacerSample> racers;  // Every racer, in the order of their indices.
};

// An event that was sent while the profile showed no race lies outside any RaceStart and RaceEnd.
struct Event {
  uint32_t id = 0;
  std::string payload;  // The game's bytes, untouched.
  std::optional<int32_t> victim_health;
  std::optional<bool> victim_shielded;
};

// Missing at the end of a stream whose game was killed.
struct RaceEnd {};

struct Gap {
  uint64_t lost_records = 0;
  // False if the writer dropped them: the count is exact, and what follows still has its RaceStart.
  // True if the reader found the ring damaged: at least that many are lost, of any kind.
  bool damaged = false;
};

// The bytes behind one of the profile's `lead.` keys. It lies inside a race.
struct Lead {
  std::string name;                // Valid UTF-8 without NUL.
  std::vector<std::string> items;  // The game's bytes, untouched. An item that was unreadable is empty.
};

struct Record {
  // Monotonic time since the stream's start. A Gap for damage takes the time of a neighbour.
  int64_t at_ms = 0;
  std::variant<RaceStart, Sample, Event, RaceEnd, Gap, Lead> body;
  uint64_t next_position = 0;  // Where to go on reading after this record.
};

}  // namespace blurlan::ring
