#pragma once

#include "server/desk/bench.h"

namespace blurlan::desk {

// Adds to the end of the roster, and refuses one who is on it.
absl::Status Enter(const history::History& history, const Request::Newcomer& newcomer,
                   history::SetTournament& plan);

}  // namespace blurlan::desk
