#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "server/store/database.h"

namespace blurlan::ingest {

// The thread that reads the last week's batches at the start and then every hour, and sets damaged ones
// aside. Nothing else may read a finished race again before its agents have given up their copies.
class BatchChecker {
 public:
  explicit BatchChecker(store::Database& database) : database_(database) {}
  ~BatchChecker();

 private:
  void Run();
  absl::Status CheckRecentStreams();

  store::Database& database_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_{&BatchChecker::Run, this};
};

}  // namespace blurlan::ingest
