// The live feed is one log for all viewers, and a viewer is only a position in it. Each event replaces the
// one before it on the same subject, which leaves the log at once. So the log is as long as there are
// lobbies, a slow viewer skips to the present, and nobody ever waits for one.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "absl/status/statusor.h"
#include "server/live/lobbies.h"

namespace blurlan::live {

inline constexpr std::chrono::seconds kHeartbeatInterval(5);

class Event {
 public:
  explicit Event(v1::LiveEvent message) : message_(std::move(message)) {}

  const v1::LiveEvent& message() const { return message_; }
  // Made once, however many viewers ask.
  const std::string& Json() const;

 private:
  const v1::LiveEvent message_;
  mutable std::once_flag printed_;
  mutable std::string json_;
};

class Feed;

// For one thread at a time. It must end before its Feed.
class Viewer {
 public:
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;
  ~Viewer();

  // `wake` is called when Next may have more. It must not block or call the feed.
  void OnNews(std::function<void()> wake);
  // Null when the viewer is up to date.
  std::shared_ptr<const Event> Next();
  std::shared_ptr<const Event> Heartbeat() const;

 private:
  friend class Feed;

  Viewer(Feed& feed, std::optional<int> lobby, std::optional<uint64_t> seen)
      : feed_(feed), lobby_(lobby), seen_(seen) {}

  bool Follows(int subject) const;
  std::shared_ptr<const Event> Snapshot();

  Feed& feed_;
  const std::optional<int> lobby_;
  std::optional<uint64_t> seen_;  // Absent until its snapshot.
  std::function<void()> wake_;
};

class Feed {
 public:
  static constexpr size_t kMaxViewers = 4000;

  Feed();

  // For the one thread that owns the ledger, after each Close. See Lobbies::Update.
  void Update(const history::Ledger& ledger, std::vector<v1::LiveRace> news);

  absl::StatusOr<std::unique_ptr<Viewer>> Watch(const v1::WatchRequest& request);

 private:
  friend class Viewer;

  // The subject of an event is its lobby, or this.
  static constexpr int kStandings = 0;

  struct Logged {
    int subject = 0;
    std::shared_ptr<const Event> event;
  };

  void Append(int subject, v1::LiveEvent message);
  std::string Cursor(uint64_t position) const { return run_ + std::to_string(position); }

  // Opens every cursor, and tells those of an earlier run of the server apart.
  const std::string run_;
  // The updating thread's own.
  Lobbies lobbies_;
  std::shared_ptr<const void> edition_;

  std::mutex mutex_;
  uint64_t last_position_ = 0;
  std::map<uint64_t, Logged> log_;
  std::map<int, uint64_t> position_of_subject_;
  std::set<Viewer*> viewers_;
};

}  // namespace blurlan::live
