// Writes results into the schema `derived`.
#pragma once

#include <string>

#include "server/history/ledger.h"
#include "server/reconcile/progress.pb.h"
#include "server/store/sql.h"

namespace blurlan::store {

// What a match is made of again when a ruling changes it.
struct StoredMatch {
  std::string cluster_id;  // Empty for a race that no agent saw.
  v1::Match evidence;
  std::string outline;
};

absl::Status WriteOutline(Sql& sql, const reconcile::StreamOutline& outline);
absl::Status WriteCluster(Sql& sql, const reconcile::Cluster& cluster);
// With its matches.
absl::Status DeleteCluster(Sql& sql, const std::string& id);

// The evidence comes without its bulk; see history::SwapBulk.
absl::Status WriteMatch(Sql& sql, const StoredMatch& source, const v1::Match& match, const v1::Match& facts);
// Deletes the match, and gives its evidence whole. All is empty if there is none.
absl::StatusOr<StoredMatch> TakeMatch(Sql& sql, const std::string& id);

// Copies routes and parties for the SQL views. `before` is what was copied last, or null.
absl::Status MirrorHistory(Sql& sql, const history::History* before, const history::Ledger::Closing& closing);

}  // namespace blurlan::store
