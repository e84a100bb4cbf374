#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "blurlan/v1/capture.pb.h"
#include "server/store/sql.h"

namespace blurlan::store {

inline constexpr size_t kBatchesPerQuery = 64;

// As capture_batches.records holds them.
std::string PackBatch(std::span<const v1::Record* const> records);

// Visits the records of a packed batch. It is damaged unless its checksum holds and it has exactly those
// seqs.
absl::Status UnpackBatch(std::string_view frame, uint64_t first_seq, uint64_t last_seq,
                         const std::function<void(const v1::Record&)>& visit);
// For a damaged batch, which SetDamageAside takes out of the way.
absl::Status DamagedBatchError();

// `stream` is streams.number. The records must have consecutive seqs, none of them stored yet.
absl::Status WriteBatch(Sql& sql, int64_t stream, std::span<const v1::Record* const> records);

// Visits the stored records between the two seqs, both included, in order and in bounded memory.
absl::Status ReadBatches(Sql& sql, int64_t stream, uint64_t first_seq, uint64_t last_seq,
                         const std::function<void(const v1::Record&)>& visit);

}  // namespace blurlan::store
