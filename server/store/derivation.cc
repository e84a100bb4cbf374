#include "server/store/derivation.h"

#include "proto/status_macros.h"
#include "server/history/abridge.h"
#include "server/history/time.h"
#include "server/store/captures.h"
#include "server/store/compression.h"
#include "server/store/derived_tables.h"
#include "server/store/history.h"
#include "server/store/rulings.h"
#include "server/store/write_behind.h"

namespace blurlan::store {
namespace {

// More than ever run at once, and few enough to hold through a rebuild.
constexpr size_t kMaxNews = 1000;

// Fewer are derived again within the seconds for which a reader waits anyway.
constexpr int kMatchesWorthServingOld = 50;

// False when `take` refuses a row.
absl::StatusOr<bool> ReadAll(Sql& sql, const std::string& column_and_table,
                             const std::function<bool(const std::string&)>& take) {
  for (std::string after;;) {
    ASSIGN_OR_RETURN(
        const Rows rows,
        sql.Query("SELECT id, " + column_and_table + " WHERE id > $1 ORDER BY id LIMIT 500", {after}));
    if (rows.empty()) return true;
    for (const Row& row : rows) {
      if (!take(row.Blob(1))) return false;
    }
    after = rows.back().Text(0);
  }
}

template <typename Message>
absl::StatusOr<bool> RestoreAll(Sql& sql, const std::string& column_and_table,
                                reconcile::Reconciler& reconciler) {
  return ReadAll(sql, column_and_table, [&](const std::string& bytes) {
    Message message;
    if (!message.ParseFromString(bytes)) return false;
    reconciler.Restore(std::move(message));
    return true;
  });
}

std::vector<history::Vantage> VantagesOf(const v1::Match& match, const reconcile::Reconciler& reconciler) {
  std::vector<history::Vantage> vantages;
  for (const v1::View& view : match.views()) {
    const auto reach =
        view.running() ? reconciler.ReachOf({view.stream_id(), view.start_seq()}) : std::nullopt;
    if (!reach) continue;
    vantages.push_back(
        {view.stream_id(), view.start_seq(), reach->last_seq, view.until_ms() - reach->until_ms});
    if (view.exclusion() != v1::View::EXCLUSION_UNSPECIFIED) continue;
    std::vector<uint32_t>& racer_of_seat = vantages.back().racer_of_seat;
    racer_of_seat.resize(reconcile::kMaxRacers);
    for (const v1::Racer& racer : match.racers()) {
      for (const v1::Seat& seat : racer.seats()) {
        const bool own = seat.start_seq() == view.start_seq() && seat.stream_id() == view.stream_id();
        if (own) racer_of_seat.at(seat.index()) = racer.id();
      }
    }
    if (view.renumberings().empty()) continue;
    // The records that follow have the indexes of the latest start.
    const v1::View::Renumbering& latest = *view.renumberings().rbegin();
    vantages.back().start_seq = latest.start_seq();
    const std::vector<uint32_t> on_full_grid = std::exchange(racer_of_seat, {});
    for (const uint32_t seat : latest.seats()) racer_of_seat.push_back(on_full_grid.at(seat));
  }
  return vantages;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Derivation>> Derivation::Open(const std::string& url) {
  ASSIGN_OR_RETURN(std::unique_ptr<Connection> connection, Connection::Open(url));
  // The wait lets the session of a server that was just killed go away.
  absl::Status locked = connection->Transact([](Sql& sql) {
    return sql.Run("SET LOCAL lock_timeout = '3s'; SELECT pg_advisory_lock(hashtext('blurlan writer'))");
  });
  if (!locked.ok()) {
    if (connection->broken()) return locked;
    return absl::AlreadyExistsError("Another blurlan server is using this database; stop that one first.");
  }
  return std::unique_ptr<Derivation>(new Derivation(std::move(connection)));
}

// Derived rows can be made again, so their commit need not wait for the disk.
absl::Status Derivation::TryInSnapshot(const Work& work) {
  history::Shelf::Hold hold;
  RETURN_IF_ERROR(connection_->Transact([&](Sql& sql) -> absl::Status {
    RETURN_IF_ERROR(
        sql.Run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL synchronous_commit = off"));
    WriteBehind behind(sql);
    RETURN_IF_ERROR(work(behind));
    RETURN_IF_ERROR(behind.Finish());
    const std::shared_ptr<const history::History> before = books_->ledger.history();
    const history::Ledger::Closing closing = books_->ledger.Close();
    if (closing.history == before) return absl::OkStatus();
    RETURN_IF_ERROR(MirrorHistory(sql, before.get(), closing));
    if (shelf_ != nullptr) hold = shelf_->Take();
    return absl::OkStatus();
  }));
  if (hold) shelf_->Put(std::move(hold), books_->ledger.history());
  return absl::OkStatus();
}

// After an upgrade, readers get the last release's results until the new ones are committed.
absl::Status Derivation::PublishOldResults() {
  ASSIGN_OR_RETURN(const Rows outdated,
                   connection_->Query("SELECT 1 FROM derived.version WHERE version <> $1 "
                                      "AND (SELECT count(*) FROM derived.matches) >= $2",
                                      {reconcile::kDerivationVersion, kMatchesWorthServingOld}));
  if (outdated.empty()) return absl::OkStatus();
  return TryInSnapshot([this](Sql& sql) -> absl::Status {
    RETURN_IF_ERROR(Reset(sql));
    ASSIGN_OR_RETURN(const bool whole,
                     ReadAll(sql, "facts FROM derived.matches", [this](const std::string& frame) {
                       const absl::StatusOr<v1::Match> facts = UnpackMatch(frame);
                       if (facts.ok()) books_->ledger.Put(*facts);
                       return facts.ok();
                     }));
    return whole ? absl::OkStatus() : DamagedError();
  });
}

absl::Status Derivation::Resume() {
  PublishOldResults().IgnoreError();  // Readers then wait for the new ones.
  return InSnapshot([this](Sql& sql) -> absl::Status {
    RETURN_IF_ERROR(Restore(sql));
    return AdvanceStale(sql);
  });
}

absl::StatusOr<Derivation::Counts> Derivation::Rebuild() {
  Counts counts;
  RETURN_IF_ERROR(InSnapshot([&](Sql& sql) -> absl::Status {
    RETURN_IF_ERROR(StartOver(sql));
    RETURN_IF_ERROR(AdvanceStale(sql));
    ASSIGN_OR_RETURN(
        const Rows rows,
        sql.Query("SELECT (SELECT count(*) FROM streams), (SELECT count(*) FROM derived.matches)", {}));
    counts = {rows[0].Int(0), rows[0].Int(1)};
    return absl::OkStatus();
  }));
  return counts;
}

absl::Status Derivation::Advance(const std::set<std::string>& stream_ids) {
  return InSnapshot([&](Sql& sql) -> absl::Status {
    RETURN_IF_ERROR(StartOverAfterDamage(sql));
    return MakeClerk(sql).Advance(stream_ids);
  });
}

absl::Status Derivation::MarkSilent(const std::string& stream_id, uint64_t after_seq) {
  return connection_->Transact([&](Sql& sql) { return StoreSilence(sql, stream_id, after_seq); });
}

absl::Status Derivation::Rule(const history::Ruling& ruling, const std::string& referee,
                              int64_t now_unix_ms) {
  return InSnapshot([&](Sql& sql) -> absl::Status {
    RETURN_IF_ERROR(sql.Run("SET LOCAL synchronous_commit TO on"));
    RETURN_IF_ERROR(StartOverAfterDamage(sql));
    history::LogEntry entry{.made_unix_ms = now_unix_ms, .referee = referee, .ruling = ruling};
    RETURN_IF_ERROR(StoreRuling(sql, entry));
    Clerk clerk = MakeClerk(sql);
    clerk.NoteRuling(std::move(entry));
    return clerk.Advance({});
  });
}

std::vector<history::News> Derivation::TakeNews() {
  std::vector<history::News> races;
  races.reserve(news_.size());
  for (auto& [key, race] : news_) races.push_back(std::move(race));
  news_.clear();
  return races;
}

// Forgets all but the rulings.
absl::Status Derivation::Reset(Sql& sql) {
  ASSIGN_OR_RETURN(history::Rulebook rulebook, LoadRulebook(sql));
  books_ = std::make_unique<Books>(std::move(rulebook));
  news_.clear();
  return absl::OkStatus();
}

absl::Status Derivation::Restore(Sql& sql) {
  ASSIGN_OR_RETURN(const Rows rows, sql.Query("SELECT version FROM derived.version", {}));
  ASSIGN_OR_RETURN(const bool damaged, MustStartOver(sql));
  if (damaged || rows.empty() || rows[0].Int(0) != reconcile::kDerivationVersion) return StartOver(sql);
  RETURN_IF_ERROR(Reset(sql));
  ASSIGN_OR_RETURN(const bool outlines, RestoreAll<reconcile::StreamOutline>(
                                            sql, "outline FROM derived.streams", books_->reconciler));
  ASSIGN_OR_RETURN(const bool clusters,
                   RestoreAll<reconcile::Cluster>(sql, "cluster FROM derived.clusters", books_->reconciler));
  ASSIGN_OR_RETURN(const bool matches,
                   ReadAll(sql, "facts FROM derived.matches", [this](const std::string& frame) {
                     const absl::StatusOr<v1::Match> facts = UnpackMatch(frame);
                     if (facts.ok()) Note(*facts, {});
                     return facts.ok();
                   }));
  ASSIGN_OR_RETURN(const bool docket,
                   ReadAll(sql, "outline FROM derived.matches", [this](const std::string& bytes) {
                     v1::Match source;
                     if (!source.ParseFromString(bytes)) return false;
                     if (!source.views().empty()) books_->docket.Put(verdict::Outline(source));
                     return true;
                   }));
  if (!outlines || !clusters || !matches || !docket) return StartOver(sql);
  books_->roles = books_->docket.Assign(ledger().rulebook());
  return absl::OkStatus();
}

// DELETE and not TRUNCATE, so that readers keep the old results until the commit.
absl::Status Derivation::StartOver(Sql& sql) {
  met_damage_ = false;
  RETURN_IF_ERROR(Reset(sql));
  RETURN_IF_ERROR(
      sql.Run("DELETE FROM derived.matches; DELETE FROM derived.clusters; DELETE FROM derived.streams; "
              "DELETE FROM derived.version"));
  Clerk clerk = MakeClerk(sql);
  clerk.NoteImports();
  RETURN_IF_ERROR(clerk.Advance({}));
  return sql.Run("INSERT INTO derived.version VALUES ($1)", {reconcile::kDerivationVersion});
}

absl::Status Derivation::AdvanceStale(Sql& sql) {
  ASSIGN_OR_RETURN(const Rows rows,
                   sql.Query("SELECT id FROM streams s LEFT JOIN derived.streams d USING (id) "
                             "WHERE d.revision IS DISTINCT FROM s.revision",
                             {}));
  std::set<std::string> stale;
  for (const Row& row : rows) stale.insert(row.Text(0));
  return MakeClerk(sql).Advance(stale);
}

Clerk Derivation::MakeClerk(Sql& sql) { return {sql, *books_, std::bind_front(&Derivation::Note, this)}; }

void Derivation::Note(const v1::Match& facts, const v1::Match& whole) {
  books_->ledger.Put(facts);
  const history::RaceKey key{.started_unix_ms = history::UnixMs(facts.started_at()), .id = facts.id()};
  if (facts.views().empty() || facts.state() == v1::MATCH_STATE_STARTING) return;
  if (news_.size() == kMaxNews && key < news_.begin()->first) return;
  news_[key] = {history::AsLive(facts, whole.replay()), VantagesOf(whole, books_->reconciler)};
  if (news_.size() > kMaxNews) news_.erase(news_.begin());
}

}  // namespace blurlan::store
