// What a member's samples say about a hit.
#pragma once

#include <vector>

#include "server/reconcile/hits.h"

namespace blurlan::reconcile {

// By racer: the most that any sample shows, or 0.
std::vector<int> FullHealth(const Group& group, const Seating& seating);

// In the member's own time: when it would show something that happened at that match time.
Interval Around(int64_t at_ms, const Member& member);

// The racer's health around that match time; absent unless the member watched it all through.
std::optional<HealthRange> HealthAround(const Group& group, const Seating& seating, int member, int racer,
                                        int64_t at_ms);

// Whether the member shows the victim with more health than the hit left it, or unharmed by an attack that
// went through, and reported no Repair that could hide the damage.
bool HealthDenies(const Group& group, const Seating& seating, int member, const Hit& hit);

// Whether the member shows the victim at the health that the hit left it, and above it before.
bool HealthConfirms(const Group& group, const Seating& seating, int member, const Hit& hit);

}  // namespace blurlan::reconcile
