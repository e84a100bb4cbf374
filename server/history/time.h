#pragma once

#include <google/protobuf/timestamp.pb.h>

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"

namespace blurlan::history {

int64_t UnixMs(const google::protobuf::Timestamp& time);
google::protobuf::Timestamp ToTimestamp(int64_t unix_ms);
// RFC 3339 in UTC, to the second.
std::string TimeText(int64_t unix_ms);

// For a request's field, as gRPC lets through times that no calendar has.
absl::StatusOr<int64_t> CheckedUnixMs(const google::protobuf::Timestamp& time, const char* field);

}  // namespace blurlan::history
