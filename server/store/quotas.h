// Bounds on what agents can make the database hold. All lie far above what a party needs.
#pragma once

#include <cstdint>
#include <string>

#include "blurlan/v1/ingest.pb.h"
#include "proto/seq_set.h"
#include "server/store/database.h"

namespace blurlan::store {

// Every reply lists the stored ranges, and every upload rewrites them.
inline constexpr size_t kMaxHoles = 10'000;
inline constexpr int64_t kMaxConflicts = 100'000;
inline constexpr int64_t kMaxNewKeysPerMinute = 2'000;
inline constexpr int64_t kMaxKeysPerJoinToken = 20'000;

struct StreamUsage {
  v1::Header header;
  SeqSet stored;
  int64_t conflicts = 0;
};

// A stream that is not stored yet holds only its header's seq.
absl::StatusOr<StreamUsage> ReadStreamUsage(Database& database, const std::string& stream_id);

// A request that only goes on from stored records always passes. Its seqs must rise.
absl::Status CheckStreamQuotas(const StreamUsage& usage, const v1::UploadRequest& request);

// kResourceExhausted if the key is new and one too many.
absl::Status CheckEnrolmentQuotas(Database& database, const std::string& key);
// For a new join token: the keys so far stay good, and no longer count.
absl::Status RenewEnrolmentQuota(Database& database);

}  // namespace blurlan::store
