#include "server/ingest/deriver.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "proto/status_macros.h"

namespace blurlan::ingest {
namespace {

constexpr std::chrono::seconds kIdle(1);
constexpr std::chrono::milliseconds kRetry(200);

}  // namespace

Deriver::Deriver(std::string database_url, std::unique_ptr<store::Derivation> derivation,
                 std::chrono::milliseconds silence)
    : database_url_(std::move(database_url)),
      silence_(silence),
      derivation_(std::move(derivation)),
      thread_(&Deriver::Run, this) {}

Deriver::~Deriver() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Deriver::StreamGrew(const std::string& stream_id, const Schedule::Growth& growth) {
  const std::lock_guard lock(mutex_);
  const Clock::time_point due = schedule_.Grew(stream_id, growth);
  if (due >= sleeps_until_) return;
  sleeps_until_ = due;
  wake_.notify_one();
}

absl::StatusOr<store::Derivation::Counts> Deriver::Rebuild() {
  std::unique_lock lock(mutex_);
  auto result = rebuilds_.emplace_back().get_future();
  lock.unlock();
  wake_.notify_one();
  return result.get();
}

absl::StatusOr<std::shared_ptr<const history::History>> Deriver::Rule(std::string referee,
                                                                      Decision decision) {
  std::unique_lock lock(mutex_);
  motions_.push_back({std::move(referee), std::move(decision)});
  auto result = motions_.back().result.get_future();
  lock.unlock();
  wake_.notify_one();
  return result.get();
}

void Deriver::Run() {
  absl::Status reported;
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    const Clock::time_point began = Clock::now();
    std::set<std::string> grown = motions_.empty() ? schedule_.TakeDue(began) : schedule_.TakeUrgent();
    std::vector<RebuildResult> rebuilds = std::exchange(rebuilds_, {});
    std::vector<Motion> motions = std::exchange(motions_, {});
    lock.unlock();
    absl::Status status = Step(grown, rebuilds);
    for (RebuildResult& rebuild : rebuilds) rebuild.set_value(status);
    for (Motion& motion : motions) {
      if (status.ok()) status = Hear(motion);
      if (!status.ok()) motion.result.set_value(status);
    }
    if (status.ok()) Announce(grown, began);
    // Resuming finds every stream that was missed meanwhile.
    if (!status.ok()) {
      resumed_ = false;
      running_.clear();  // An outage of ours is no silence of theirs.
      // Letting go of a sound connection would hand its lock to a standby.
      if (derivation_ && derivation_->broken()) derivation_.reset();
    }
    if (status.ok() && !reported.ok()) spdlog::info("Results are up to date again.");
    if (!status.ok() && reported.ok())
      spdlog::error("Results are not being updated. {}", std::string(status.message()));
    reported = status;
    lock.lock();
    // Each try after a failure reads all the results again.
    if (!status.ok()) {
      schedule_ = {};
      wake_.wait_for(lock, kRetry, [this] { return stopping_ || !motions_.empty(); });
    }
    sleeps_until_ = std::min(Clock::now() + kIdle, schedule_.NextDue());
    while (!stopping_ && motions_.empty() && rebuilds_.empty() && Clock::now() < sleeps_until_) {
      wake_.wait_until(lock, Clock::time_point(sleeps_until_));
    }
    sleeps_until_ = {};
  }
}

void Deriver::Announce(const std::set<std::string>& derived, Clock::time_point began) {
  std::vector<history::News> news = derivation_->TakeNews();
  std::vector<std::vector<std::string>> races;
  for (const history::News& item : news) {
    if (item.vantages.empty()) continue;
    races.emplace_back();
    for (const history::Vantage& vantage : item.vantages) races.back().push_back(vantage.stream_id);
  }
  feed_.Update(derivation_->ledger(), std::move(news));
  const std::lock_guard lock(mutex_);
  schedule_.Derived(derived, races, began);
}

absl::Status Deriver::Connect() {
  if (derivation_) return absl::OkStatus();
  absl::StatusOr<std::unique_ptr<store::Derivation>> opened = store::Derivation::Open(database_url_);
  superseded_ = absl::IsAlreadyExists(opened.status());
  ASSIGN_OR_RETURN(derivation_, std::move(opened));
  return absl::OkStatus();
}

// Answers the rebuilds and clears them, unless it fails.
absl::Status Deriver::Step(std::set<std::string>& grown, std::vector<RebuildResult>& rebuilds) {
  RETURN_IF_ERROR(Connect());
  derivation_->PublishTo(shelf_);
  if (!rebuilds.empty()) {
    ASSIGN_OR_RETURN(const store::Derivation::Counts counts, derivation_->Rebuild());
    for (RebuildResult& rebuild : std::exchange(rebuilds, {})) rebuild.set_value(counts);
  } else if (!resumed_) {
    RETURN_IF_ERROR(derivation_->Resume());
  }
  resumed_ = true;
  RETURN_IF_ERROR(FindSilences(grown));
  // Even with nothing to do, the round trip shows whether the connection and its lock are still there.
  return derivation_->Advance(grown);
}

// Answers the motion, unless it fails. A refusal is an answer.
absl::Status Deriver::Hear(Motion& motion) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const int64_t now_unix_ms = std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
  const absl::StatusOr<history::Ruling> ruling =
      motion.decision(derivation_->ledger().rulebook(), now_unix_ms);
  if (!ruling.ok()) {
    motion.result.set_value(ruling.status());
    return absl::OkStatus();
  }
  if (ruling->kind_case() != history::Ruling::KIND_NOT_SET) {
    RETURN_IF_ERROR(derivation_->Rule(*ruling, motion.referee, now_unix_ms));
  }
  motion.result.set_value(derivation_->ledger().history());
  return absl::OkStatus();
}

absl::Status Deriver::FindSilences(std::set<std::string>& grown) {
  const Clock::time_point now = Clock::now();
  if (now < silences_due_) return absl::OkStatus();
  silences_due_ = now + kIdle / 2;
  const auto waits = [&](const std::string& stream_id) {
    const std::lock_guard lock(mutex_);
    return grown.contains(stream_id) || schedule_.Waits(stream_id);
  };
  std::map<std::string, Heard> running;
  for (const auto& [stream_id, last_seq] : derivation_->reconciler().RunningStreams()) {
    const auto known = running_.find(stream_id);
    const bool quiet = known != running_.end() && known->second.last_seq == last_seq && !waits(stream_id);
    const Heard& heard = running[stream_id] = quiet ? known->second : Heard{last_seq, now};
    if (now - heard.at < silence_) continue;
    RETURN_IF_ERROR(derivation_->MarkSilent(stream_id, last_seq));
    grown.insert(stream_id);
  }
  running_ = std::move(running);
  return absl::OkStatus();
}

}  // namespace blurlan::ingest
