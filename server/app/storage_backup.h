#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "server/app/options.h"

namespace blurlan::app {

// `blurlan-server backup`, whether or not a server runs.
absl::Status Backup(const Options& options, const std::filesystem::path& file);

// `blurlan-server restore`, into an empty folder or database. A failure leaves it as it was.
absl::Status Restore(const Options& options, const std::filesystem::path& file);

}  // namespace blurlan::app
