#include "server/store/batches.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/delimited_message_util.h>

#include "proto/status_macros.h"
#include "server/store/compression.h"

namespace blurlan::store {

namespace io = google::protobuf::io;

std::string PackBatch(std::span<const v1::Record* const> records) {
  std::string bytes;
  {
    io::StringOutputStream output(&bytes);
    io::CodedOutputStream coded(&output);
    for (const v1::Record* record : records)
      google::protobuf::util::SerializeDelimitedToCodedStream(*record, &coded);
  }
  return Compress(bytes);
}

absl::Status UnpackBatch(std::string_view frame, uint64_t first_seq, uint64_t last_seq,
                         const std::function<void(const v1::Record&)>& visit) {
  const absl::StatusOr<std::string> bytes = Decompress(frame);
  if (!bytes.ok()) return DamagedBatchError();
  // A sample is forty objects, and the arena makes them without the heap.
  alignas(std::max_align_t) char room[16 << 10];
  google::protobuf::Arena arena(room, sizeof room);
  io::CodedInputStream input(reinterpret_cast<const uint8_t*>(bytes->data()),
                             static_cast<int>(bytes->size()));
  for (uint64_t seq = first_seq; seq <= last_seq; ++seq) {
    arena.Reset();
    v1::Record& record = *google::protobuf::Arena::CreateMessage<v1::Record>(&arena);
    if (!google::protobuf::util::ParseDelimitedFromCodedStream(&record, &input, nullptr) ||
        record.seq() != seq) {
      return DamagedBatchError();
    }
    visit(record);
  }
  return input.ExpectAtEnd() ? absl::OkStatus() : DamagedBatchError();
}

absl::Status DamagedBatchError() {
  return absl::DataLossError("A stored batch of records is damaged; check the server's disk, and try again.");
}

absl::Status WriteBatch(Sql& sql, int64_t stream, std::span<const v1::Record* const> records) {
  return sql.Run("INSERT INTO capture_batches (stream, first_seq, last_seq, records) VALUES ($1, $2, $3, $4)",
                 {stream, records.front()->seq(), records.back()->seq(), Bytes{PackBatch(records)}});
}

absl::Status ReadBatches(Sql& sql, int64_t stream, uint64_t first_seq, uint64_t last_seq,
                         const std::function<void(const v1::Record&)>& visit) {
  const auto visit_wanted = [&](const v1::Record& record) {
    if (record.seq() >= first_seq && record.seq() <= last_seq) visit(record);
  };
  while (first_seq <= last_seq) {
    ASSIGN_OR_RETURN(const Rows rows,
                     sql.Query("SELECT first_seq, last_seq, records FROM capture_batches "
                               "WHERE stream = $1 AND last_seq >= $2 AND first_seq <= $3 AND first_seq >= "
                               "  (SELECT coalesce(max(first_seq), 0) FROM capture_batches WHERE stream = $1 "
                               "AND first_seq <= $2) "
                               "ORDER BY first_seq LIMIT $4",
                               {stream, first_seq, last_seq, kBatchesPerQuery}));
    for (const Row& row : rows)
      RETURN_IF_ERROR(UnpackBatch(row.Blob(2), row.Int(0), row.Int(1), visit_wanted));
    if (rows.size() < kBatchesPerQuery) break;
    first_seq = rows.back().Int(1) + 1;
  }
  return absl::OkStatus();
}

}  // namespace blurlan::store
