#pragma once

#include <string>

#include "absl/status/status.h"

namespace blurlan::app {

// Waits until no server holds the database's lock, through any outage, and says so. Refuses a database that
// a newer blurlan has migrated meanwhile.
absl::Status StandBy(const std::string& database_url);

}  // namespace blurlan::app
