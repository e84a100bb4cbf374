// A stored batch that does not read back is moved to damaged_batches. Its stream then has a hole like any
// other, which the next ack shows to the agent, and which the agent fills.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/store/database.h"

namespace blurlan::store {

// What one stream has lost.
struct Damage {
  std::string stream_id;
  // Of the agent that opened the stream.
  std::string machine;
  int64_t batches = 0;
  // Those of their records that have not come again.
  int64_t missing_records = 0;

  // Says what is missing, and how it comes back.
  std::string Sentence() const;
};

absl::StatusOr<std::vector<std::string>> ListStreamIds(Sql& sql);
// The streams that grew within the week for which agents keep them.
absl::StatusOr<std::vector<std::string>> ListRecentStreamIds(Sql& sql);

// Reads all of a stream's batches and changes nothing, so it also works on the schema of any release.
absl::StatusOr<Damage> FindDamage(Sql& sql, const std::string& stream_id);
// Reads all of a stream's batches, and sets the damaged ones aside. It needs a transaction of its own.
absl::Status SetDamageAside(Sql& sql, const std::string& stream_id);

// Every stream that has had a batch set aside, by id.
absl::StatusOr<std::vector<Damage>> ListDamageSetAside(Sql& sql);
absl::StatusOr<std::vector<Damage>> ListDamageSetAside(Database& database);
// Whether the derived tables rest on a batch that has been set aside since.
absl::StatusOr<bool> ResultsPredateDamage(Sql& sql);

}  // namespace blurlan::store
