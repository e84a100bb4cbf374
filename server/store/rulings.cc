#include "server/store/rulings.h"

#include "proto/status_macros.h"
#include "server/store/compression.h"

namespace blurlan::store {

absl::Status StoreRuling(Sql& sql, history::LogEntry& entry) {
  const history::Ruling& ruling = entry.ruling;
  ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query(
          "INSERT INTO rulings (made_at, referee, kind, ruling, summary, reason, state_before, state_after, "
          "undoes) VALUES (to_timestamp($1 / 1000.0), $2, $3, $4, $5, nullif($6, ''), $7, $8, "
          "nullif($9::bigint, 0)) RETURNING id",
          {entry.made_unix_ms, entry.referee, history::KindOf(ruling), Bytes{ruling.SerializeAsString()},
           ruling.summary(), ruling.reason(), ruling.before(), ruling.after(), ruling.undo().chosen_id()}));
  entry.id = rows[0].Int(0);
  return absl::OkStatus();
}

absl::StatusOr<history::Rulebook> LoadRulebook(Sql& sql) {
  ASSIGN_OR_RETURN(const Rows rows,
                   sql.Query("SELECT id, (extract(epoch FROM made_at) * 1000)::bigint, referee, ruling "
                             "FROM rulings ORDER BY id",
                             {}));
  history::Rulebook::Log log;
  for (const Row& row : rows) {
    history::LogEntry entry{static_cast<uint64_t>(row.Int(0)), row.Int(1), row.Text(2)};
    if (!entry.ruling.ParseFromString(row.Blob(3))) return DamagedError();
    if (entry.ruling.kind_case() == history::Ruling::KIND_NOT_SET) {
      return absl::FailedPreconditionError(
          "The database holds a ruling from a newer blurlan; run that version or a later one.");
    }
    log.push_back(std::make_shared<const history::LogEntry>(std::move(entry)));
  }
  return history::Rulebook::Of(std::move(log));
}

}  // namespace blurlan::store
