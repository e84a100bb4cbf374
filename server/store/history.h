#pragma once

#include <optional>
#include <string>
#include <vector>

#include "blurlan/v1/desk.pb.h"
#include "server/store/database.h"

namespace blurlan::store {

// In the order of the ids, without those that are gone.
absl::StatusOr<std::vector<v1::Match>> ReadSummaries(Database& database, const std::vector<std::string>& ids);

// From a zstd frame.
absl::StatusOr<v1::Match> UnpackMatch(const std::string& frame);

// By its id, the key of any of its views, or the id of its typed-in result.
absl::StatusOr<v1::Match> FindMatch(Database& database, const std::string& key);
// The same match before the rulings on its players and places, and without its hits and replay.
absl::StatusOr<v1::Match> FindEvidence(Database& database, const std::string& key);

absl::StatusOr<v1::GetRecordsReply> ReadRecords(Database& database, const v1::GetRecordsRequest& request);

absl::Status Ping(Database& database);

}  // namespace blurlan::store
