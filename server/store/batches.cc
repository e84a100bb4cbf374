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

absl::Status WriteBatch(Sql& sql, int64_t stream, std::span<const v1::Record* const> records) {
  return sql.Run("INSERT INTO capture_batches (stream, first_seq, last_seq, records) VALUES ($1, $2, $3, $4)",
                 {stream, records.front()->seq(), records.back()->seq(), Bytes{PackBatch(records)}});
}

absl::Status ReadBatches(Sql& sql, int64_t stream, uint64_t first_seq, uint64_t last_seq,
                         const std::function<void(const v1::Record&)>& visit) {
  constexpr size_t kBatchesPerQuery = 64;
  // A sample is forty objects, and the arena makes them without the heap.
  std::vector<char> room(16 << 10);
  google::protobuf::Arena arena(room.data(), room.size());
  while (first_seq <= last_seq) {
    ASSIGN_OR_RETURN(const Rows rows,
                     sql.Query("SELECT last_seq, records FROM capture_batches "
                               "WHERE stream = $1 AND last_seq >= $2 AND first_seq <= $3 AND first_seq >= "
                               "  (SELECT coalesce(max(first_seq), 0) FROM capture_batches WHERE stream = $1 "
                               "AND first_seq <= $2) "
                               "ORDER BY first_seq LIMIT $4",
                               {stream, first_seq, last_seq, kBatchesPerQuery}));
    for (const Row& row : rows) {
      ASSIGN_OR_RETURN(const std::string bytes, Decompress(row.Blob(1)));
      io::CodedInputStream input(reinterpret_cast<const uint8_t*>(bytes.data()),
                                 static_cast<int>(bytes.size()));
      while (!input.ExpectAtEnd()) {
        arena.Reset();
        v1::Record& record = *google::protobuf::Arena::CreateMessage<v1::Record>(&arena);
        if (!google::protobuf::util::ParseDelimitedFromCodedStream(&record, &input, nullptr))
          return DamagedError();
        if (record.seq() >= first_seq && record.seq() <= last_seq) visit(record);
      }
    }
    if (rows.size() < kBatchesPerQuery) break;
    first_seq = rows.back().Int(0) + 1;
  }
  return absl::OkStatus();
}

}  // namespace blurlan::store
