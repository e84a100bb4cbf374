#pragma once

#include <cstddef>

#include "agent/uplink/server_link.h"
#include "proto/limits.h"

namespace blurlan::uplink {

// Fits uploads to the link. A keepalive's ping waits behind the batch, so on a slow link a large one looks
// like a cut cable, and would fail at every try.
class Batcher {
 public:
  static constexpr size_t kMinBytes = 16 << 10;

  explicit Batcher(ServerLink& link) : link_(link) {}

  // Uploads the first records, at least one if there are any, and on success removes them from the request.
  // `at_rest` goes with the last of them.
  absl::StatusOr<v1::UploadReply> UploadSome(v1::UploadRequest& request);

 private:
  ServerLink& link_;
  size_t limit_bytes_ = kBatchBytes;
};

}  // namespace blurlan::uplink
