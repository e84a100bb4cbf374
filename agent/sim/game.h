#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agent/sim/address_space.h"
#include "agent/sim/game_memory.h"
#include "agent/sim/instance.h"
#include "agent/sim/random.h"

namespace blurlan::sim {

// One step has one unrelated event, which gives the game's 250 sends a second.
inline constexpr int kStepMs = 4;

// An event that is none of a capture's business, but may look like one: a hit's id and payload on another
// channel, or another id on the pickup channel.
Message UnrelatedMessage(Random& random);

// One running copy of the game: plays races into memory and sends their events. The caller keeps the time.
class Game {
 public:
  using Send = std::function<void(const Message&)>;

  Game(AddressSpace& space, Send send);

  // Only from the menu. The instance's script must outlive the race. `players` is as for GameMemory.
  void StartRace(const Instance& instance, std::vector<std::u16string> players = {});
  // Moves on by kStepMs, in a race or in the menu. Memory changes before the events that tell of it. A game
  // that is frozen changes and sends nothing.
  void Step();

  bool racing() const { return instance_.has_value(); }
  // The time in the script that the next step plays.
  int race_ms() const { return race_ms_; }
  GameMemory& memory() { return memory_; }

 private:
  void PlayTick(const Instance& instance);
  void SendDue(const Instance& instance, bool only_late);

  GameMemory memory_;
  Send send_;
  Random noise_{0, 'n'};
  std::optional<Instance> instance_;
  std::vector<Message> messages_;
  size_t next_message_ = 0;
  int race_ms_ = 0;
};

}  // namespace blurlan::sim
