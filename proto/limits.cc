#include "proto/limits.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "blurlan/v1/capture.pb.h"

namespace blurlan {

absl::Status CheckHeader(const v1::Header& header) {
  constexpr int64_t kYear9000 = 221'845'392'000;
  constexpr int64_t kYear1600 = -11'676'096'000;
  if (header.format() != kCaptureFormat) {
    return absl::InvalidArgumentError(absl::StrCat("the header has format ", header.format(),
                                                   ", but this version reads only format ", kCaptureFormat));
  }
  const std::string& id = header.stream_id();
  const auto allowed = [](char c) { return absl::ascii_isalnum(c) || c == '-' || c == '_'; };
  if (id.empty() || id.size() > 64 || !std::all_of(id.begin(), id.end(), allowed)) {
    return absl::InvalidArgumentError("the header's streamId is not 1 to 64 letters, digits, '-' and '_'");
  }
  if (std::max({header.machine().size(), header.player().size(), header.claim().size()}) > kMaxNameBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("the header's machine, player or claim is longer than ", kMaxNameBytes, " bytes"));
  }
  // Fields of a later version are stored with it.
  if (header.ByteSizeLong() > kMaxRecordBytes) {
    return absl::InvalidArgumentError(absl::StrCat("the header is larger than ", kMaxRecordBytes, " bytes"));
  }
  if (!header.has_started_at() || header.started_at().seconds() < kYear1600 ||
      header.started_at().seconds() > kYear9000 || header.started_at().nanos() < 0 ||
      header.started_at().nanos() > 999'999'999) {
    return absl::InvalidArgumentError("the header has no startedAt between the years 1600 and 9000");
  }
  return absl::OkStatus();
}

absl::Status CheckRecord(const v1::Record& record) {
  if (record.has_header()) return absl::InvalidArgumentError("it is a second header");
  if (record.seq() <= kHeaderSeq || record.seq() > kMaxSeq) {
    return absl::InvalidArgumentError(absl::StrCat("its seq is not between 2 and ", kMaxSeq));
  }
  if (record.ByteSizeLong() > kMaxRecordBytes) {
    return absl::InvalidArgumentError(absl::StrCat("it is larger than ", kMaxRecordBytes, " bytes"));
  }
  return absl::OkStatus();
}

}  // namespace blurlan
