#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/reconcile/seating.h"

namespace blurlan::reconcile {

struct Report {
  int member = 0;
  const Sighting* sighting = nullptr;
  int64_t at_ms = 0;  // In match time.
};

// One version of one hit, with every witness that reported it so.
struct Hit {
  enum class Verdict { kCounts, kOpen, kOutvoted };

  uint32_t serial = 0;
  int32_t powerup = 0;
  int firer = kOpen;
  int victim = kOpen;
  std::vector<Report> reports;

  int64_t at_ms = 0;
  bool shielded = false;
  std::optional<int> health_after;

  Verdict verdict = Verdict::kCounts;
  int dissenters = 0;

  // A referee's word on whether it counts, which stands above the verdict.
  std::optional<bool> ruling;

  std::optional<int> damage;

  bool SeenBy(int member) const;
  bool counts() const { return ruling.value_or(verdict == Verdict::kCounts); }
  bool struck() const { return ruling == false; }
  bool open() const { return !ruling && verdict == Verdict::kOpen; }
  // Striking a hit does not give the victim its health back.
  bool happened() const { return counts() || verdict == Verdict::kCounts; }
  // Only an attack that went through has unknown damage.
  bool wrecked() const { return health_after == 0 && damage != 0; }
};

// A ruling, with the hit as its record tells it. So it holds even when that witness is excluded later.
struct RuledHit {
  Report report;
  int firer = kOpen;
  int victim = kOpen;
  bool counts = false;
};

// Those of the rulings that name a hit of this group, in their order.
std::vector<RuledHit> FindRuledHits(const Group& group, const Seating& seating,
                                    const std::vector<Directions::HitRuling>& rulings);

// Merges the members' sightings, weighs those that disagree and measures the damage. Oldest first.
std::vector<Hit> ReconcileHits(const Group& group, const Seating& seating,
                               const std::vector<RuledHit>& rulings);

}  // namespace blurlan::reconcile
