#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "blurlan/v1/ingest.pb.h"
#include "proto/connection_file.h"
#include "tests/support/server.h"

namespace grpc {
class Channel;
}

namespace blurlan::testing {

// Calls a test's server with what an agent would refuse to send.
class Client {
 public:
  explicit Client(const Server& server);

  static std::string Key(int number) { return std::string(32, 'k') + std::to_string(number); }

  absl::Status Enrol(const std::string& key, const std::string& machine = "PC");
  absl::Status Report(const std::string& key, const v1::AgentReport& report);
  absl::StatusOr<v1::UploadReply> Upload(const std::string& key, const v1::UploadRequest& request);

  absl::Status SetProfile(const std::string& profile);
  absl::Status ReplaceJoinToken();

 private:
  ConnectionFile File(const std::string& name) const { return *ReadConnectionFile(server_.data() / name); }

  const Server& server_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace blurlan::testing
