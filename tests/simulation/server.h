#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/reconcile/reconciler.h"
#include "tests/simulation/fate.h"
#include "tests/simulation/ledger.h"
#include "tests/simulation/sabotage.h"
#include "tests/simulation/tables.h"

namespace blurlan::simulation {

// The real ingest logic and reconciler, over a database that fails as PostgreSQL may.
class Server final : private store::CaptureStore {
 public:
  Server(Fate& fate, Ledger& ledger, Sabotage sabotage) : fate_(fate), ledger_(ledger), sabotage_(sabotage) {}

  absl::StatusOr<v1::UploadReply> Upload(store::AgentId agent, const v1::UploadRequest& request);
  void Tick();
  // Brings the results up to date, with no race left running.
  std::vector<v1::Match> FinalMatches();

  // Changes whenever the server's connections break.
  int life() const { return life_; }
  bool restored() const { return fate_.struck()[kRestore] > 0; }
  const Tables& captures() const { return now_.captures; }

 private:
  struct Database {
    Tables captures;
    DerivedTables derived;
  };

  absl::Status Transact(const Change& change) override;
  absl::Status Commit(const Change& change);
  void Derive();
  void FindSilences();
  absl::Status Crash();
  void Restore();
  bool down() const { return fate_.now_ms() < down_until_ms_; }

  Fate& fate_;
  Ledger& ledger_;
  const Sabotage sabotage_;
  Database now_;
  // What a power cut leaves. Results are committed without waiting for the disk, so they lag.
  Database synced_;
  std::vector<Database> backups_ = {Database()};
  std::unique_ptr<reconcile::Reconciler> reconciler_;
  int life_ = 0;
  int64_t down_until_ms_ = 0;
  int64_t full_until_ms_ = 0;
};

}  // namespace blurlan::simulation
