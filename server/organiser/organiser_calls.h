#pragma once

#include <functional>

#include "server/api/calls.h"
#include "server/ingest/roster.h"

namespace blurlan::organiser {

// blurlan.v1.OrganiserService.
void AddOrganiserCalls(api::Calls& calls, ingest::Roster& roster,
                       std::function<absl::Status()> on_new_join_token);

}  // namespace blurlan::organiser
