#include "server/store/quotas.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "proto/limits.h"
#include "proto/secrets.h"
#include "proto/status_macros.h"
#include "server/store/compression.h"

namespace blurlan::store {
namespace {

constexpr char kKeysBeforeJoinToken[] = "keys_before_join_token";

bool MayConflict(const StreamUsage& usage, const v1::UploadRequest& request) {
  return request.header().machine() != usage.header.machine() ||
         request.header().player() != usage.header.player() ||
         std::any_of(request.records().begin(), request.records().end(),
                     [&](const v1::Record& record) { return usage.stored.Contains(record.seq()); });
}

bool MakesTooManyHoles(SeqSet stored, const v1::UploadRequest& request) {
  const size_t most_ranges = std::max(kMaxHoles + 1, stored.ranges().size());
  const auto& records = request.records();
  for (int first = 0, last = 0; first < records.size(); first = ++last) {
    while (last + 1 < records.size() && records[last + 1].seq() == records[last].seq() + 1) ++last;
    stored.Add(records[first].seq(), records[last].seq());
    if (stored.ranges().size() > most_ranges) return true;
  }
  return false;
}

}  // namespace

absl::StatusOr<StreamUsage> ReadStreamUsage(Database& database, const std::string& stream_id) {
  ASSIGN_OR_RETURN(const Rows rows,
                   database.Query("SELECT header, stored_ranges, "
                                  "  (SELECT count(*) FROM capture_conflicts WHERE stream = number) "
                                  "FROM streams WHERE id = $1",
                                  {stream_id}));
  StreamUsage usage;
  usage.stored.Add(kHeaderSeq, kHeaderSeq);
  if (rows.empty()) return usage;
  if (!usage.header.ParseFromString(rows[0].Blob(0))) return DamagedError();
  const std::vector<int64_t> ends = rows[0].Ints(1);
  for (size_t i = 0; i + 1 < ends.size(); i += 2) usage.stored.Add(ends[i], ends[i + 1]);
  usage.conflicts = rows[0].Int(2);
  return usage;
}

absl::Status CheckStreamQuotas(const StreamUsage& usage, const v1::UploadRequest& request) {
  const std::string& id = request.header().stream_id();
  if (usage.conflicts >= kMaxConflicts && MayConflict(usage, request)) {
    return absl::InvalidArgumentError(absl::StrCat(
        "stream ", id, " already has ", kMaxConflicts,
        " records that differ from the stored ones; give a different capture a streamId of its own"));
  }
  if (MakesTooManyHoles(usage.stored, request)) {
    return absl::InvalidArgumentError(absl::StrCat("stream ", id, " would have more than ", kMaxHoles,
                                                   " holes; number its records in a row"));
  }
  return absl::OkStatus();
}

absl::Status CheckEnrolmentQuotas(Database& database, const std::string& key) {
  // Without the upper end, setting the server's clock back would keep everybody out.
  ASSIGN_OR_RETURN(
      const Rows rows,
      database.Query("SELECT bool_or(key_sha256 = $1), "
                     "  count(*) - coalesce((SELECT value::bigint FROM settings WHERE name = $2), 0), "
                     "  count(*) FILTER (WHERE enrolled_at BETWEEN now() - interval '1 minute' AND now()) "
                     "FROM agents",
                     {Bytes{Sha256(key)}, kKeysBeforeJoinToken}));
  if (rows[0].Bool(0)) return absl::OkStatus();
  if (rows[0].Int(1) >= kMaxKeysPerJoinToken) {
    return absl::ResourceExhaustedError(
        absl::StrCat("This join token has let ", kMaxKeysPerJoinToken,
                     " agents in, which is the most; ask the organiser to replace it, and join again."));
  }
  if (rows[0].Int(2) >= kMaxNewKeysPerMinute) {
    return absl::ResourceExhaustedError(absl::StrCat("The server has let ", kMaxNewKeysPerMinute,
                                                     " new agents in within a minute; wait for a moment."));
  }
  return absl::OkStatus();
}

absl::Status RenewEnrolmentQuota(Database& database) {
  return database
      .Query(
          "INSERT INTO settings SELECT $1, count(*)::text FROM agents "
          "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
          {kKeysBeforeJoinToken})
      .status();
}

}  // namespace blurlan::store
