#pragma once

#include <vector>

#include "server/reconcile/hits.h"

namespace blurlan::reconcile {

// Sets the verdict and dissenters of the hits that share one serial. A view dissents by telling the same hit
// another way, or by showing that the victim kept its health. Silence alone is no vote. A hit counts while it
// has more witnesses than dissenters, and stays open when it has as many.
void WeighDisputes(const Group& group, const Seating& seating, std::vector<Hit>& hits);

// Rules on one of the hits that share a serial, before they are weighed. To uphold it undoes the upholding of
// its rival versions.
void Rule(const Group& group, const Seating& seating, Hit& hit, bool counts, std::vector<Hit>& hits);

}  // namespace blurlan::reconcile
