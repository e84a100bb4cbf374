#pragma once

// The half of MakeScript that changes health. Not for use outside it.

#include <vector>

#include "agent/sim/driver.h"
#include "agent/sim/random.h"
#include "agent/sim/script.h"

namespace blurlan::sim {

class Combat {
 public:
  Combat(Script& script, std::vector<Driver>& drivers, int finish_mm);

  // Adds this tick's respawns, hits, collisions and notices to the script.
  void Tick(int now_ms);
  // Gives health back with no event, up to the car's full health. A wreck gets none.
  void Restore(int car, int health);

 private:
  bool Available(int car) const;
  std::vector<int> Targets(int firer, Powerup powerup) const;
  Powerup Deal();
  void Use(int car, Powerup powerup);
  void Attack(int firer, Powerup powerup);
  void UseMods(int car);
  int Damage(const Hit& hit) const;
  void Land(Hit hit);
  void Score(const Hit& hit);
  void Collide(int car);
  int Hurt(int car, int damage, std::optional<int> by);

  Script& script_;
  std::vector<Driver>& drivers_;
  int finish_mm_;
  Random random_;
  int now_ms_ = 0;
  int burst_ = 0;
  std::vector<Powerup> deck_;
  std::vector<Hit> bolts_in_flight_;
  std::vector<Notice> coming_notices_;
};

}  // namespace blurlan::sim
