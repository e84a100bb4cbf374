#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "server/history/shelf.h"
#include "server/ingest/schedule.h"
#include "server/live/feed.h"
#include "server/store/derivation.h"

namespace blurlan::ingest {

// The thread that keeps the derived tables up with the captures and rulings. It is only told which streams
// grew and reads them from the database, so a restart, an outage and a live race all take the same path.
class Deriver {
 public:
  // A race whose PC sends no record for this long no longer counts as running.
  static constexpr std::chrono::milliseconds kSilence = std::chrono::seconds(15);

  // Words a request as a ruling, or refuses it. A ruling of no kind is not stored.
  using Decision =
      std::function<absl::StatusOr<history::Ruling>(const history::Rulebook&, int64_t now_unix_ms)>;

  Deriver(std::string database_url, std::unique_ptr<store::Derivation> derivation,
          std::chrono::milliseconds silence = kSilence);
  ~Deriver();

  // Call after the commit. See Schedule::Grew.
  void StreamGrew(const std::string& stream_id, const Schedule::Growth& growth);
  // Waits until it is done.
  absl::StatusOr<store::Derivation::Counts> Rebuild();
  // Rulings take turns, so each is decided with all before it in view. Waits until the ruling is stored, and
  // gives the history with its effects.
  absl::StatusOr<std::shared_ptr<const history::History>> Rule(std::string referee, Decision decision);

  const history::Shelf& shelf() const { return shelf_; }
  live::Feed& feed() { return feed_; }
  // It lost its lock on the database, and another server holds it now.
  bool superseded() const { return superseded_; }

 private:
  using Clock = std::chrono::steady_clock;
  using RebuildResult = std::promise<absl::StatusOr<store::Derivation::Counts>>;

  struct Motion {
    std::string referee;
    Decision decision;
    std::promise<absl::StatusOr<std::shared_ptr<const history::History>>> result;
  };

  struct Heard {
    uint64_t last_seq = 0;
    Clock::time_point at;
  };

  void Run();
  absl::Status Connect();
  absl::Status Step(std::set<std::string>& grown, std::vector<RebuildResult>& rebuilds);
  absl::Status Hear(Motion& motion);
  absl::Status FindSilences(std::set<std::string>& grown);
  void Announce(const std::set<std::string>& derived, Clock::time_point began);

  const std::string database_url_;
  const std::chrono::milliseconds silence_;
  history::Shelf shelf_;
  live::Feed feed_;
  std::atomic<bool> superseded_ = false;
  // The thread's own.
  std::unique_ptr<store::Derivation> derivation_;
  bool resumed_ = false;
  std::map<std::string, Heard> running_;
  Clock::time_point silences_due_;

  std::mutex mutex_;
  std::condition_variable wake_;
  Schedule schedule_;
  Clock::time_point sleeps_until_;
  std::vector<RebuildResult> rebuilds_;
  std::vector<Motion> motions_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace blurlan::ingest
