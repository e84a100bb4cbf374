// WebSocket viewers, all on one thread, that note when they first see each attack.
#pragma once

#include <atomic>
#include <deque>
#include <future>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "tests/bench/lan/lobby.h"

namespace blurlan::bench {

class Audience {
 public:
  struct Verdict {
    // From the moment that the game was due to send the hit, for each viewer and attack.
    std::vector<double> delays_ms;
    // Attacks that a viewer of all lobbies never saw.
    int64_t missed = 0;
    double bytes = 0;
  };

  // One viewer for each query string. The lobbies' times count from `began_ms`.
  Audience(int port, const std::vector<std::string>& queries, const std::deque<Lobby>& lobbies,
           double began_ms);
  ~Audience();

  Verdict Leave();

 private:
  struct Viewer {
    int socket = -1;
    bool sees_all = false;
    std::string unread;
    std::vector<bool> seen;
  };
  struct Attack {
    size_t number = 0;
    double due_ms = 0;
  };

  void Watch();
  void Read(Viewer& viewer);
  void Scan(Viewer& viewer, std::string_view text);

  absl::flat_hash_map<uint32_t, Attack> attacks_;  // By serial.
  std::vector<Viewer> viewers_;
  const int poller_;
  Verdict verdict_;
  std::atomic<bool> leaving_ = false;
  std::future<void> watching_;
};

}  // namespace blurlan::bench
