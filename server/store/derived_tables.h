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
// In place of `shown`, which has the same evidence. It spares the rows of the hits, which are most of the
// cost.
absl::Status AmendMatch(Sql& sql, const StoredMatch& source, const v1::Match& shown, const v1::Match& match,
                        const v1::Match& facts);
// Gives the evidence whole, and in `shown` the match without its bulk.
absl::StatusOr<StoredMatch> ReadMatch(Sql& sql, const std::string& id, v1::Match& shown);
absl::Status DeleteMatch(Sql& sql, const std::string& id);

// Copies routes and parties for the SQL views. `before` is what was copied last, or null.
absl::Status MirrorHistory(Sql& sql, const history::History* before, const history::Ledger::Closing& closing);

}  // namespace blurlan::store
