#pragma once

#include "absl/status/status.h"
#include "server/app/options.h"

namespace blurlan::app {

// Serves until SIGINT, SIGTERM or SIGHUP. Call it before any thread is started. kAborted when another server
// has taken the database over.
absl::Status Serve(const Options& options);

}  // namespace blurlan::app
