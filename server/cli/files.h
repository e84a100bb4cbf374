// The files that commands read and write.
#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace blurlan::cli {

// All of a file, or of standard input for "-". `wanted` is for a refusal, as in "a CSV file of results".
absl::StatusOr<std::string> ReadInput(const std::string& path, const std::string& wanted,
                                      const absl::Status& too_large);
// "In PATH, ", which a reader's notes and refusals go on from.
std::string InInput(const std::string& path);

absl::Status WriteOutput(const std::string& path, const std::string& content);
// With the reason that errno gives.
absl::Status CannotWrite(const std::string& path);

}  // namespace blurlan::cli
