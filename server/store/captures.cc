#include "server/store/captures.h"

#include <spdlog/spdlog.h>

#include <atomic>
#include <chrono>
#include <vector>

#include "proto/status_macros.h"
#include "server/store/batches.h"
#include "server/store/compression.h"
#include "server/store/damage.h"
#include "server/store/intake.h"

namespace blurlan::store {
namespace {

class SqlTables final : public CaptureTables {
 public:
  explicit SqlTables(Sql& sql) : sql_(sql) {}

  absl::StatusOr<Stream> LockStream(AgentId agent, const v1::Header& header) override {
    const std::string select =
        "SELECT number, agent_id, header, stored_ranges, (SELECT revoked_at IS NOT NULL FROM agents WHERE id "
        "= "
        "$2) "
        "FROM streams WHERE id = $1 FOR NO KEY UPDATE";
    ASSIGN_OR_RETURN(Rows rows, sql_.Query(select, {header.stream_id(), agent}));
    if (rows.empty()) {
      RETURN_IF_ERROR(
          sql_.Run("INSERT INTO streams (id, agent_id, header) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                   {header.stream_id(), agent, Bytes{header.SerializeAsString()}}));
      ASSIGN_OR_RETURN(rows, sql_.Query(select, {header.stream_id(), agent}));
    }
    const Row& row = rows.at(0);
    if (row.Bool(4)) return RevokedError();
    Stream stream{.number = row.Int(0), .owner = row.Int(1)};
    if (!stream.header.ParseFromString(row.Blob(2))) return DamagedError();
    const std::vector<int64_t> ends = row.Ints(3);
    for (size_t i = 0; i + 1 < ends.size(); i += 2) stream.stored.Add(ends[i], ends[i + 1]);
    return stream;
  }

  absl::Status ReadRecords(const Stream& stream, uint64_t first_seq, uint64_t last_seq,
                           const std::function<void(const v1::Record&)>& visit) override {
    return ReadBatches(sql_, stream.number, first_seq, last_seq, visit);
  }

  absl::Status AddBatch(const Stream& stream, std::span<const v1::Record* const> records) override {
    return WriteBatch(sql_, stream.number, records);
  }

  absl::Status PutRanges(const Stream& stream, bool fills_hole) override {
    std::vector<std::optional<Value>> ends;
    for (const SeqSet::Range& range : stream.stored.ranges())
      ends.insert(ends.end(), {range.first, range.last});
    return sql_.Run(
        "UPDATE streams SET stored_ranges = $2, revision = revision + 1, "
        "hole_filled_revision = CASE WHEN $3 THEN revision + 1 ELSE hole_filled_revision END WHERE number = "
        "$1",
        {stream.number, Value::Array(ends), fills_hole});
  }

  absl::Status AddConflict(const Stream& stream, AgentId agent, const v1::Record& record) override {
    return sql_.Run(
        "INSERT INTO capture_conflicts (stream, seq, record, agent_id) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT DO NOTHING",
        {stream.number, record.seq(), Bytes{record.SerializeAsString()}, agent});
  }

  absl::Status AddSilence(const Stream& stream, uint64_t after_seq) override {
    return StoreSilence(sql_, stream.header.stream_id(), after_seq);
  }

 private:
  Sql& sql_;
};

class SqlStore final : public CaptureStore {
 public:
  explicit SqlStore(Database& database) : database_(database) {}

  absl::Status Transact(const Change& change) override {
    return database_.Transact([&](Sql& sql) {
      SqlTables tables(sql);
      return change(tables);
    });
  }

 private:
  Database& database_;
};

// Every agent tries again each second.
void WarnNowAndThen(const absl::Status& status) {
  using Clock = std::chrono::steady_clock;
  static std::atomic<Clock::time_point> next_warning;
  Clock::time_point due = next_warning;
  const Clock::time_point now = Clock::now();
  if (now >= due && next_warning.compare_exchange_strong(due, now + std::chrono::seconds(30))) {
    spdlog::error("Records wait on the PCs. {}", std::string(status.message()));
  }
}

}  // namespace

absl::StatusOr<v1::UploadReply> StoreUpload(Database& database, AgentId agent,
                                            const v1::UploadRequest& request) {
  SqlStore store(database);
  absl::StatusOr<v1::UploadReply> reply = TakeUpload(store, agent, request);
  if (reply.status() == DamagedBatchError()) {
    // The records that could not be compared are then new, so this very upload refills them.
    RETURN_IF_ERROR(
        database.Transact([&](Sql& sql) { return SetDamageAside(sql, request.header().stream_id()); }));
    reply = TakeUpload(store, agent, request);
  }
  if (absl::IsUnavailable(reply.status())) WarnNowAndThen(reply.status());
  return reply;
}

absl::Status StoreSilence(Sql& sql, const std::string& stream_id, uint64_t after_seq) {
  return sql.Run(
      "WITH found AS (INSERT INTO stream_silences (stream, after_seq) SELECT number, $2 FROM streams WHERE "
      "id = $1 "
      "               ON CONFLICT DO NOTHING RETURNING stream) "
      "UPDATE streams SET revision = revision + 1 WHERE number IN (SELECT stream FROM found)",
      {stream_id, after_seq});
}

}  // namespace blurlan::store
