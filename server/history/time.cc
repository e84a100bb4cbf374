#include "server/history/time.h"

#include <google/protobuf/util/time_util.h>

#include "absl/strings/str_cat.h"

namespace blurlan::history {

using google::protobuf::util::TimeUtil;

int64_t UnixMs(const google::protobuf::Timestamp& time) {
  return time.seconds() * 1000 + time.nanos() / 1'000'000;
}

google::protobuf::Timestamp ToTimestamp(int64_t unix_ms) {
  return TimeUtil::MillisecondsToTimestamp(unix_ms);
}

std::string TimeText(int64_t unix_ms) {
  google::protobuf::Timestamp time = ToTimestamp(unix_ms);
  time.clear_nanos();
  return google::protobuf::util::TimeUtil::ToString(time);
}

absl::StatusOr<int64_t> CheckedUnixMs(const google::protobuf::Timestamp& time, const char* field) {
  if (time.seconds() < TimeUtil::kTimestampMinSeconds || time.seconds() > TimeUtil::kTimestampMaxSeconds ||
      time.nanos() < 0 || time.nanos() >= 1'000'000'000) {
    return absl::InvalidArgumentError(
        absl::StrCat("'", field, "' is not a valid time; give one in the years 1 to 9999."));
  }
  return UnixMs(time);
}

}  // namespace blurlan::history
