// What each call of these services does.
#pragma once

#include "server/api/calls.h"
#include "server/api/queries.h"
#include "server/api/site.h"
#include "server/ingest/deriver.h"
#include "server/ingest/roster.h"

namespace blurlan::api {

void AddAccessCalls(Calls& calls, access::Referees& referees, const Site& site);
void AddRefereeCalls(Calls& calls, Queries& queries, ingest::Deriver& deriver, const ingest::Roster& roster);
void AddQueryCalls(Calls& calls, Queries& queries);

}  // namespace blurlan::api
