#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/history/ledger.h"
#include "server/reconcile/reconciler.h"
#include "server/store/derived_tables.h"
#include "server/verdict/docket.h"

namespace blurlan::store {

// Everything in memory that the derived tables go with.
struct Books {
  explicit Books(history::Rulebook rulebook);

  reconcile::Reconciler reconciler;
  history::Ledger ledger;
  verdict::Docket docket;
  // As the tables have them.
  verdict::Roles roles;
};

// Within one transaction, takes what the reconciler finds, applies the rulings, and writes it to the tables
// and the ledger.
class Clerk final : private reconcile::Results {
 public:
  // Called for each match that is written; see history::Facts.
  using Listener = std::function<void(const v1::Match& facts, const v1::Match& whole)>;

  Clerk(Sql& sql, Books& books, Listener listener)
      : sql_(sql), books_(books), listener_(std::move(listener)) {}

  // Each notes what the next Advance has to write.
  void NoteImports();
  void NoteRuling(history::LogEntry entry);

  absl::Status Advance(const std::set<std::string>& stream_ids);

 private:
  absl::Status PutOutline(const reconcile::StreamOutline& outline) override;
  absl::Status PutCluster(const reconcile::Cluster& cluster, const std::vector<v1::Match>& matches) override;
  absl::Status RemoveCluster(const std::string& id) override;

  void NotePlayers(const history::Ruling& ruling);
  void NoteRoles();
  absl::Status Settle(reconcile::Archive& archive);
  absl::Status Rewrite(reconcile::Archive& archive, const std::string& id);
  absl::Status RewriteCaptured(reconcile::Archive& archive, const verdict::Outline& outline);
  // `shown` is what the tables have of a match with this very evidence, without its bulk; null if they have
  // none.
  absl::Status Write(StoredMatch source, const v1::Match* shown = nullptr);
  const history::Rulebook& rulebook() const { return books_.ledger.rulebook(); }
  verdict::Role RoleOf(const std::string& id) const;

  Sql& sql_;
  Books& books_;
  const Listener listener_;
  // The keys of the matches to be written again; see history::KeysOf.
  std::set<std::string> stale_;
  // By id, the stale matches that the reconciler has put and that are not in the tables yet.
  std::map<std::string, StoredMatch> held_;
};

}  // namespace blurlan::store
