#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace blurlan::access {

// Under which the token of referee.conf rules.
inline constexpr char kFileReferee[] = "referee.conf";

// The same for names that differ only in letter case, or in the spaces around and between their words.
std::string NameKey(const std::string& name);

// A new referee's name without spare spaces, or why it cannot be one.
absl::StatusOr<std::string> CheckedRefereeName(const std::string& name);

}  // namespace blurlan::access
