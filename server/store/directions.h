// From stored rulings to what the reconciler takes.
#pragma once

#include <vector>

#include "server/history/rulebook.h"
#include "server/reconcile/directions.h"

namespace blurlan::store {

reconcile::Directions DirectionsOf(const history::Rulebook& rulebook);

// Those whose matches the reconciler has to work out again when the ruling is made or undone.
std::vector<reconcile::ViewKey> ViewsDirected(const history::Ruling& ruling);

}  // namespace blurlan::store
