#pragma once

#include <filesystem>
#include <string>

#include "server/backup/format.h"
#include "server/backup/session.h"

namespace blurlan::backup {

// Writes all the truth as of one instant, holding up no writer, and returns the file's size in bytes. After a
// failure the file is as it was.
absl::StatusOr<uint64_t> Save(Session& session, const std::filesystem::path& file, const Stopped& stopped);

}  // namespace blurlan::backup
