// Nearly every upload only goes on where its stream's last one ended, or asks where that is. The Appender
// gathers those of all agents into one statement and one sync. It takes a strict part of what TakeUpload
// takes, to the same effect, and leaves the rest to it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "blurlan/v1/ingest.pb.h"
#include "server/store/access.h"

namespace blurlan::store {

class Appender {
 public:
  // It has a connection of its own, so that readers who hold all the pool's delay no ack.
  // Its thread calls `count_error` for each statement that fails.
  Appender(const std::string& database_url, std::function<void()> count_error)
      : database_(database_url), count_error_(std::move(count_error)) {}
  ~Appender();

  // Returns once the records are committed. Empty if the upload is of another kind or the database failed;
  // StoreUpload then finds out what became of it. The request must have passed the checks in proto/limits.h.
  std::optional<v1::UploadReply> Append(AgentId agent, const v1::UploadRequest& request);

 private:
  struct Upload {
    AgentId agent = 0;
    std::string stream_id;
    std::string header;
    // The rest are empty for a question.
    uint64_t first_seq = 0;
    uint64_t last_seq = 0;
    std::string batch;
    std::promise<std::optional<v1::UploadReply>> reply;
  };

  void Run();
  void Settle(const char* statement, std::vector<Upload> uploads);
  void NoteError(const absl::Status& error);

  Database database_;
  const std::function<void()> count_error_;
  std::chrono::steady_clock::time_point next_error_log_;  // The thread's own.
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<Upload> waiting_;
  bool stopping_ = false;
  std::thread thread_{&Appender::Run, this};
};

}  // namespace blurlan::store
