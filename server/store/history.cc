#include "server/store/history.h"

#include "proto/limits.h"
#include "proto/status_macros.h"
#include "server/store/batches.h"
#include "server/store/compression.h"
#include "server/store/damage.h"

namespace blurlan::store {
namespace {

absl::StatusOr<v1::Match> Find(Database& database, const std::string& column, const std::string& key) {
  ASSIGN_OR_RETURN(const Rows rows,
                   database.Query("SELECT " + column +
                                      " FROM derived.matches WHERE id = coalesce("
                                      "(SELECT match_id FROM derived.views WHERE key = $1), "
                                      "(SELECT id FROM derived.matches WHERE typed_id = $1), $1)",
                                  {key}));
  if (rows.empty()) return absl::NotFoundError("No match has that id; take one from the list of matches.");
  return UnpackMatch(rows[0].Blob(0));
}

}  // namespace

absl::StatusOr<std::vector<v1::Match>> ReadSummaries(Database& database,
                                                     const std::vector<std::string>& ids) {
  ASSIGN_OR_RETURN(
      const Rows rows,
      database.Query("SELECT summary FROM unnest($1::text[]) WITH ORDINALITY AS asked (key, turn) "
                     "JOIN derived.matches ON id = key ORDER BY turn",
                     {Value::Array({ids.begin(), ids.end()})}));
  std::vector<v1::Match> matches;
  for (const Row& row : rows) {
    if (!matches.emplace_back().ParseFromString(row.Blob(0))) return DamagedError();
  }
  return matches;
}

absl::StatusOr<v1::Match> UnpackMatch(const std::string& frame) {
  ASSIGN_OR_RETURN(const std::string bytes, Decompress(frame));
  v1::Match match;
  if (!match.ParseFromString(bytes)) return DamagedError();
  return match;
}

absl::StatusOr<v1::Match> FindMatch(Database& database, const std::string& key) {
  return Find(database, "detail", key);
}

absl::StatusOr<v1::Match> FindEvidence(Database& database, const std::string& key) {
  return Find(database, "evidence", key);
}

absl::StatusOr<v1::GetRecordsReply> ReadRecords(Database& database, const v1::GetRecordsRequest& request) {
  v1::GetRecordsReply reply;
  std::string stream_id;
  const auto read = [&](Sql& sql) -> absl::Status {
    reply.Clear();
    for (const v1::GetRecordsRequest::Key& key : request.keys()) {
      stream_id = key.stream_id();
      v1::Record& found = *reply.add_records();
      ASSIGN_OR_RETURN(const Rows rows, sql.Query("SELECT number FROM streams WHERE id = $1", {stream_id}));
      if (rows.empty() || key.seq() > kMaxSeq) continue;
      RETURN_IF_ERROR(ReadBatches(sql, rows[0].Int(0), key.seq(), key.seq(),
                                  [&](const v1::Record& record) { found = record; }));
    }
    return absl::OkStatus();
  };
  absl::Status status = database.Transact(read);
  // Each try clears one stream, and there are no more streams than keys.
  for (int tries = request.keys_size(); tries > 0 && status == DamagedBatchError(); --tries) {
    RETURN_IF_ERROR(database.Transact([&](Sql& sql) { return SetDamageAside(sql, stream_id); }));
    status = database.Transact(read);
  }
  RETURN_IF_ERROR(status);
  return reply;
}

absl::Status Ping(Database& database) { return database.Query("SELECT 1").status(); }

}  // namespace blurlan::store
