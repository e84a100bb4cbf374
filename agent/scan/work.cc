#include "agent/scan/work.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <utility>
#include <vector>

namespace blurlan::scan {

Progress::Progress(std::ostream* out, std::string stage, uint64_t total)
    : out_(out), stage_(std::move(stage)), total_(std::max<uint64_t>(total, 1)) {}

void Progress::Advance(uint64_t amount) {
  const std::lock_guard lock(mutex_);
  done_ += amount;
  if (out_ == nullptr || Clock::now() - said_ < std::chrono::seconds(1)) return;
  said_ = Clock::now();
  *out_ << stage_ + ": " + std::to_string(std::min(done_, total_) * 100 / total_) + "%\n" << std::flush;
}

void InParallel(size_t count, int threads, Progress& progress,
                const std::function<void(const NextTask& next)>& work) {
  std::atomic<size_t> taken = 0;
  const NextTask next = [&](size_t& task) {
    task = taken++;
    if (task < count) progress.Advance(1);
    return task < count;
  };
  const auto run = [&] {
    try {
      work(next);
    } catch (...) {
      taken = count;
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (int thread = 1; thread < threads; ++thread) others.push_back(std::async(std::launch::async, run));
  run();
  for (std::future<void>& other : others) other.get();
}

}  // namespace blurlan::scan
