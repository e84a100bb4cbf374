#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "agent/sim/random.h"
#include "agent/sim/script.h"

namespace blurlan::sim {

inline constexpr uint32_t kPickupChannel = 9;
inline constexpr uint32_t kHitEvent = 4;

// One call of the game's event send.
struct Message {
  int at_ms = 0;
  uint32_t channel = 0;
  uint32_t event_id = 0;
  std::vector<uint8_t> payload;  // Empty for a null pointer.
  std::optional<Hit> hit;        // What a hit's payload stands for, in the script's numbering.
  // It happened during a freeze. It is sent before memory moves on, so with the indices from before the
  // freeze.
  bool late = false;
  int victim_health = 0;  // What memory shows when a hit is sent.
};

struct Member {
  int car = 0;
  int slot = 0;        // The same on every PC, in the order of joining.
  uint32_t state = 0;  // 16 while racing, and 17 once its race has ended.
};

// How much of each slot of the results table the simulator fills.
inline constexpr int kTableHeadBytes = 8;

// A projectile that hit the world, which names no car and so needs no race.
Message HitWorldMessage(Random& junk);

// Whether the game shows a PC the hits between two other cars is not known.
enum class Sight { kAllHits, kOwnHitsOnly };

// A race as one PC sees it. Its own car has index 0, and the others are shuffled by the race's seed.
class Instance {
 public:
  // The script must outlive the instance.
  Instance(const Script& script, int own_car, Sight sight = Sight::kAllHits);
  Instance(Script&&, int, Sight = Sight::kAllHits) = delete;

  // On the full grid: once all cars have loaded, and before any is removed.
  int IndexOf(int car) const { return indices_.at(car); }
  int CarOf(int index) const { return cars_.at(index); }

  // When the race leaves this PC's memory: early for a player who quits.
  int end_ms() const { return end_ms_; }
  // Like Script::CarAt, but as this PC shows it, with lag and freezes. A player who quits sees their own car
  // as finished. The index is that on the full grid.
  CarState RacerAt(int index, int at_ms) const;
  // The pickup channel's events up to end_ms(), in order, with the indices of their time. Their padding is
  // junk that differs by instance.
  std::vector<Message> Messages() const;

  // The script's car for each index at that time. Its size is the game's number of cars.
  std::vector<int> SeatsAt(int at_ms) const;
  // Absent for a car that has not loaded yet, or has been removed.
  std::optional<int> IndexAt(int car, int at_ms) const;
  // A frozen game sends nothing, so the hook takes no sample.
  bool FrozenAt(int at_ms) const;
  // The game's number for the mode.
  uint32_t ModeAt(int at_ms) const;
  // In the order of the game's list. A leaver drops out of it.
  std::vector<Member> LobbyAt(int at_ms) const;
  // The first bytes of each slot of the results table, or nothing if it is unreadable. In a filled table,
  // slot k has place k + 1 and then that car's present index. Leavers that still have an index come last.
  std::vector<std::vector<uint8_t>> TableAt(int at_ms) const;

  const Script& script() const { return *script_; }

 private:
  // The time that memory shows, which stands still in a freeze.
  int ShownMs(int at_ms) const;
  int ThawMs(int at_ms) const;
  bool HasLeft(int car, int at_ms) const;

  const Script* script_;
  Sight sight_;
  int end_ms_;
  std::vector<int> cars_;
  std::vector<int> indices_;
};

}  // namespace blurlan::sim
