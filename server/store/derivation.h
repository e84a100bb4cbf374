#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "server/history/news.h"
#include "server/history/shelf.h"
#include "server/store/clerk.h"
#include "server/store/sql.h"

namespace blurlan::store {

// Reads the stored captures and rulings, and writes the derived tables and the History that goes with them. A
// lock on its connection makes it the only one on the database. After a failure it must resume or rebuild.
class Derivation {
 public:
  struct Counts {
    int64_t streams = 0;
    int64_t matches = 0;
  };

  // kAlreadyExists while another server holds the lock.
  static absl::StatusOr<std::unique_ptr<Derivation>> Open(const std::string& url);

  // Each new History goes there with its commit.
  void PublishTo(history::Shelf& shelf) { shelf_ = &shelf; }

  // Takes up where the tables left off, and derives what came since. Either this or Rebuild comes first.
  absl::Status Resume();
  absl::StatusOr<Counts> Rebuild();
  absl::Status Advance(const std::set<std::string>& stream_ids);
  absl::Status MarkSilent(const std::string& stream_id, uint64_t after_seq);
  // Stores the ruling and all that follows from it, in one commit that waits for the disk.
  absl::Status Rule(const history::Ruling& ruling, const std::string& referee, int64_t now_unix_ms);

  // The matches that agents saw and that were written or read since the last call, oldest first. Of very
  // many, only the newest, and none that is still starting.
  std::vector<history::News> TakeNews();

  // It has lost its connection and lock, and must be replaced.
  bool broken() const { return connection_->broken(); }
  const reconcile::Reconciler& reconciler() const { return books_->reconciler; }
  const history::Ledger& ledger() const { return books_->ledger; }

 private:
  explicit Derivation(std::unique_ptr<Connection> connection) : connection_(std::move(connection)) {}

  // Runs the work a second time if it meets damage, once that is set aside.
  absl::Status InSnapshot(const Work& work);
  absl::Status TryInSnapshot(const Work& work);
  absl::Status SetAllDamageAside();
  absl::StatusOr<bool> MustStartOver(Sql& sql) const;
  absl::Status StartOverAfterDamage(Sql& sql);
  absl::Status PublishOldResults();
  absl::Status Reset(Sql& sql);
  absl::Status Restore(Sql& sql);
  absl::Status StartOver(Sql& sql);
  absl::Status AdvanceStale(Sql& sql);
  Clerk MakeClerk(Sql& sql);
  void Note(const v1::Match& facts, const v1::Match& whole);

  std::unique_ptr<Connection> connection_;
  std::unique_ptr<Books> books_;
  // Work has met damage halfway, so neither the books nor the tables can be built on.
  bool met_damage_ = false;
  history::Shelf* shelf_ = nullptr;
  std::map<history::RaceKey, history::News> news_;
};

}  // namespace blurlan::store
