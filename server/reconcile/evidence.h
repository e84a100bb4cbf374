#pragma once

#include <cstdint>
#include <vector>

#include "server/reconcile/assignment.h"
#include "server/reconcile/view.h"

namespace blurlan::reconcile {

// What two views of equal size say about which of their seats are the same car. Rows are the first view's
// seats and columns the second's. Costs add up; below zero speaks for a pair, above zero against it.
struct Evidence {
  // Something that both saw happen to a pair of seats, in the first view's time.
  struct SharedMoment {
    int row;
    int column;
    int64_t at_ms;
    bool is_hit;
  };

  Interval overlap;
  std::vector<SharedMoment> moments;
  SeatTable<int> health_conflicts{};
  // Hits that took the two down to the same health at the same moment, under different serials.
  std::vector<SharedMoment> other_serials;
  SeatTable<double> hit_costs{};
  SeatTable<double> health_costs{};

  // How far apart the two cars usually are; negative where positions do not tell.
  SeatTable<double> distances_m{};
  SeatTable<double> position_costs{};
  int64_t moving_overlap_ms = 0;
};

// A time in `b` plus the offset is a time in `a`.
Evidence Compare(const View& a, const View& b, int64_t offset_ms);

}  // namespace blurlan::reconcile
