#include "agent/uplink/batcher.h"

#include <algorithm>

namespace blurlan::uplink {

absl::StatusOr<v1::UploadReply> Batcher::UploadSome(v1::UploadRequest& request) {
  v1::UploadRequest batch;
  *batch.mutable_header() = request.header();
  size_t bytes = 0;
  for (const v1::Record& record : request.records()) {
    const size_t size = record.ByteSizeLong();
    if (!batch.records().empty() && bytes + size > limit_bytes_) break;
    bytes += size;
    *batch.add_records() = record;
  }
  const bool whole = batch.records_size() == request.records_size();
  batch.set_at_rest(whole && request.at_rest());

  absl::StatusOr<v1::UploadReply> reply = link_.Upload(batch);
  if (!reply.ok()) {
    if (bytes > 0) limit_bytes_ = std::max(kMinBytes, std::min(bytes, limit_bytes_) / 2);
    return reply;
  }
  // Only a full batch shows what the link can carry. Slowly, as overshooting costs a connection.
  if (!whole) limit_bytes_ = std::min(kBatchBytes, limit_bytes_ + limit_bytes_ / 16);
  request.mutable_records()->DeleteSubrange(0, batch.records_size());
  return reply;
}

}  // namespace blurlan::uplink
