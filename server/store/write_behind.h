#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "server/store/sql.h"

namespace blurlan::store {

// Runs a transaction's statements in order on another thread, so that PostgreSQL stores one match while the
// next is worked out. A failure shows at a later call, and nothing runs after it.
class WriteBehind final : public Sql {
 public:
  explicit WriteBehind(Sql& sql) : sql_(sql) {}
  ~WriteBehind() override;

  using Sql::Run;
  absl::Status Run(const std::string& statement, const std::vector<Value>& parameters) override;
  absl::StatusOr<Rows> Query(const std::string& statement, const std::vector<Value>& parameters) override;
  // Waits until all have run. Call it before the commit.
  absl::Status Finish() { return WaitForAtMost(0); }

 private:
  absl::Status WaitForAtMost(size_t statements);
  void Work();

  Sql& sql_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::pair<std::string, std::vector<Value>>> waiting_;  // The first is running.
  absl::Status status_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace blurlan::store
