#include "tests/simulation/server.h"

#include <set>

namespace blurlan::simulation {

absl::StatusOr<v1::UploadReply> Server::Upload(store::AgentId agent, const v1::UploadRequest& request) {
  if (down()) return absl::UnavailableError("The server is down.");
  ForgetfulStore forgetful(*this, agent, request);
  CaptureStore& sound = *this;
  return store::TakeUpload(sabotage_ == Sabotage::kNoDedupe ? forgetful : sound, agent, request);
}

// As store::Database, which tries once more when its connection broke, perhaps after the commit.
absl::Status Server::Transact(const Change& change) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    if (!fate_.Strikes(kCommitInDoubt, 25)) return Commit(change);
    if (fate_.random().Chance(1, 2)) RETURN_IF_ERROR(Commit(change));
    if (fate_.random().Chance(1, 2)) break;
  }
  return absl::UnavailableError("The commit is in doubt.");
}

absl::Status Server::Commit(const Change& change) {
  Tables draft = now_.captures;
  RETURN_IF_ERROR(change(draft));
  if (fate_.now_ms() < full_until_ms_) return absl::UnavailableError("The server's disk is full.");
  if (fate_.Strikes(kServerCrash, 120)) return Crash();
  now_.captures = std::move(draft);
  if (sabotage_ != Sabotage::kAckBeforeSync) synced_.captures = now_.captures;
  return fate_.Strikes(kServerCrash, 120) ? Crash() : absl::OkStatus();
}

void Server::Tick() {
  if (down()) return;
  sim::Random& random = fate_.random();
  if (random.Chance(1, 15)) Derive();
  if (random.Chance(1, 50)) FindSilences();
  if (random.Chance(1, 15)) synced_ = now_;
  if (random.Chance(1, 25)) backups_.push_back(now_);
  if (fate_.Strikes(kServerDiskFull, 100)) full_until_ms_ = fate_.SomeTimeOn();
  if (fate_.Strikes(kRestore, 70)) Restore();
  if (fate_.Strikes(kServerCrash, 150)) Crash().IgnoreError();
}

std::vector<v1::Match> Server::FinalMatches() {
  Derive();
  FindSilences();
  Derive();
  return now_.derived.Matches();
}

// As store::Derivation: it takes up the stored results, and advances over each stream that is ahead of them.
void Server::Derive() {
  if (!reconciler_) {
    reconciler_ = std::make_unique<reconcile::Reconciler>();
    for (const auto& [id, outline] : now_.derived.outlines) reconciler_->Restore(outline);
    for (const auto& [id, cluster] : now_.derived.clusters) reconciler_->Restore(cluster.first);
  }
  std::set<std::string> stale;
  for (const auto& [id, news] : now_.captures.News()) {
    const auto outline = now_.derived.outlines.find(id);
    if (outline == now_.derived.outlines.end() || outline->second.revision() != news.revision)
      stale.insert(id);
  }
  const absl::Status status = reconciler_->Advance(now_.captures, stale, now_.derived);
  if (!status.ok()) throw Violation("the reconciler failed: " + status.ToString());
}

// At any time, as a PC may only have been slow.
void Server::FindSilences() {
  if (!reconciler_) return;
  for (const auto& [id, last_seq] : reconciler_->RunningStreams()) {
    now_.captures.AddSilence({.header = now_.captures.ReadNews(id)->header}, last_seq).IgnoreError();
  }
  synced_ = now_;
}

absl::Status Server::Crash() {
  now_ = synced_;
  reconciler_.reset();
  ++life_;
  down_until_ms_ = fate_.random().Chance(1, 2) ? fate_.SomeTimeOn() : 0;
  for (const auto& [id, stream] : ledger_) stream.CheckStored(now_.captures.Records(id));
  return absl::UnavailableError("The server has crashed.");
}

void Server::Restore() {
  now_ = synced_ = backups_[fate_.random().Below(static_cast<int>(backups_.size()))];
  reconciler_.reset();
  // With a database of its own, that may happen behind the server's back and break no agent's connection.
  life_ += fate_.random().Below(2);
  for (auto& [id, stream] : ledger_) stream.acked = {};
}

}  // namespace blurlan::simulation
