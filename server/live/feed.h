// Puts the reconciler's matches into lobbies, and the ticker's changes between them, into the viewers' log.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "server/live/lobbies.h"
#include "server/live/log.h"
#include "server/live/ticker.h"

namespace blurlan::live {

class Feed {
 public:
  struct Heard {
    Ticker::Part part;
    bool has_changes = false;
  };

  // For the one thread that owns the ledger, after each Close. See Lobbies::Update.
  void Update(const history::Ledger& ledger, std::vector<history::News> news);

  // For any thread, once the upload is committed. Viewers see its changes after the next Publish.
  Heard Hear(const v1::UploadRequest& upload);
  // Returns how many viewers it woke.
  size_t Publish();

  absl::StatusOr<std::unique_ptr<Viewer>> Watch(const v1::WatchRequest& request) {
    return log_.Watch(request);
  }

 private:
  // The updating thread's own.
  Lobbies lobbies_;
  std::shared_ptr<const void> edition_;

  // Also held while a race or its changes go into the log, which keeps them in the ticker's order.
  std::mutex mutex_;
  Ticker ticker_;
  Log log_;
};

}  // namespace blurlan::live
