#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace blurlan::cli {

// The first line of standard input. A terminal is asked for it and shows nothing, twice for a new password.
// No option takes one, as other users can read a command line.
absl::StatusOr<std::string> ReadPassword(bool is_new);

}  // namespace blurlan::cli
