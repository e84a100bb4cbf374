#pragma once

#include <string>

#include "server/history/rulebook.h"
#include "server/store/sql.h"

namespace blurlan::store {

// Sets its id.
absl::Status StoreRuling(Sql& sql, history::LogEntry& entry);

absl::StatusOr<history::Rulebook> LoadRulebook(Sql& sql);

}  // namespace blurlan::store
