#pragma once

// The part of MakeScript that ends each car's race by the game's rules. Not for use outside it.

#include <vector>

#include "agent/sim/driver.h"
#include "agent/sim/script.h"

namespace blurlan::sim {

class Endings {
 public:
  Endings(Script& script, std::vector<Driver>& drivers, int finish_mm);

  // After the cars have moved: finishes and quits.
  void BeforeCombat(int now_ms);
  // After the hits have landed: eliminations and the timers.
  void AfterCombat(int now_ms);
  // Places those who did not cross the line. It needs this tick's frames, and that nobody races any more.
  void Decide(int now_ms);

 private:
  void WaveFlag(int now_ms);
  void End(int car, Ending ending, int now_ms);
  std::vector<int> StillRacing() const;

  Script& script_;
  const RaceOptions& options_;
  std::vector<Driver>& drivers_;
  int finish_mm_;
  int finishers_ = 0;
  bool any_eliminated_ = false;
  int deadline_ms_ = kNeverMs;
};

}  // namespace blurlan::sim
