#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <ostream>
#include <string>

namespace blurlan::scan {

// Tells how far a stage has come, a line a second. Any thread may report.
class Progress {
 public:
  // Silent without a stream.
  Progress(std::ostream* out, std::string stage, uint64_t total);
  void Advance(uint64_t amount);

 private:
  using Clock = std::chrono::steady_clock;

  std::ostream* const out_;
  const std::string stage_;
  const uint64_t total_;
  std::mutex mutex_;
  uint64_t done_ = 0;
  Clock::time_point said_ = Clock::now();
};

// Each thread calls `work` once, and takes numbers below `count` from `next` until that gives false. An
// exception stops the others too, and is thrown again here.
using NextTask = std::function<bool(size_t& task)>;
void InParallel(size_t count, int threads, Progress& progress,
                const std::function<void(const NextTask& next)>& work);

}  // namespace blurlan::scan
