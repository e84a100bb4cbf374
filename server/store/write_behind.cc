#include "server/store/write_behind.h"

#include "proto/status_macros.h"

namespace blurlan::store {

WriteBehind::~WriteBehind() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  if (thread_.joinable()) thread_.join();
}

absl::Status WriteBehind::Run(const std::string& statement, const std::vector<Value>& parameters) {
  constexpr size_t kMostWaiting = 32;
  RETURN_IF_ERROR(WaitForAtMost(kMostWaiting));
  if (!thread_.joinable()) thread_ = std::thread(&WriteBehind::Work, this);
  {
    const std::lock_guard lock(mutex_);
    waiting_.emplace_back(statement, parameters);
  }
  changed_.notify_all();
  return absl::OkStatus();
}

absl::StatusOr<Rows> WriteBehind::Query(const std::string& statement, const std::vector<Value>& parameters) {
  RETURN_IF_ERROR(Finish());
  return sql_.Query(statement, parameters);
}

absl::Status WriteBehind::WaitForAtMost(size_t statements) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return waiting_.size() <= statements || !status_.ok(); });
  return status_;
}

void WriteBehind::Work() {
  std::unique_lock lock(mutex_);
  while (status_.ok()) {
    changed_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
    if (stopping_) return;
    const auto& [statement, parameters] = waiting_.front();
    lock.unlock();
    absl::Status status = sql_.Run(statement, parameters);
    lock.lock();
    status_ = std::move(status);
    waiting_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace blurlan::store
