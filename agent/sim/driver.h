#pragma once

#include "agent/sim/script.h"

namespace blurlan::sim {

// A car while the script is being made. Not for use outside MakeScript.
struct Driver {
  int skill = 0;
  int pace_percent = 100;
  int distance_mm = 0;
  int speed_mm_s = 0;
  int form_percent = 100;
  int health = 0;
  int points = 0;
  bool racing = true;
  bool parked = false;    // Its race has ended short of the line.
  bool spared = false;    // Nothing new happens to it, as it is about to be in a photo finish.
  bool heal_due = false;  // By Vampiric Wreck.
  int last_gasp_ms = kNeverMs;
  int respawn_ms = 0;
  int shield_until_ms = 0;
  int nitro_until_ms = 0;
  int health_changed_ms = -kApartMs;
  int left_alone_until_ms = 0;  // Nothing new happens to it before then; a volley under way still lands.
};

}  // namespace blurlan::sim
