#include "server/store/damage.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "proto/limits.h"
#include "proto/seq_set.h"
#include "proto/status_macros.h"
#include "server/store/batches.h"

namespace blurlan::store {
namespace {

struct CheckedStream {
  int64_t number = 0;
  Damage damage;
  SeqSet sound;
  std::vector<int64_t> damaged_first_seqs;
};

absl::StatusOr<CheckedStream> CheckStream(Sql& sql, const std::string& stream_id) {
  CheckedStream checked;
  ASSIGN_OR_RETURN(Rows rows,
                   sql.Query("SELECT number, machine FROM streams s JOIN agents a ON a.id = agent_id "
                             "WHERE s.id = $1",
                             {stream_id}));
  if (rows.empty()) return checked;
  checked.number = rows[0].Int(0);
  checked.damage = {.stream_id = stream_id, .machine = rows[0].Text(1)};
  checked.sound.Add(kHeaderSeq, kHeaderSeq);
  for (int64_t after = 0;; after = rows.back().Int(0)) {
    ASSIGN_OR_RETURN(rows, sql.Query("SELECT first_seq, last_seq, records FROM capture_batches "
                                     "WHERE stream = $1 AND first_seq > $2 ORDER BY first_seq LIMIT $3",
                                     {checked.number, after, kBatchesPerQuery}));
    for (const Row& row : rows) {
      if (UnpackBatch(row.Blob(2), row.Int(0), row.Int(1), [](const v1::Record&) {}).ok()) {
        checked.sound.Add(row.Int(0), row.Int(1));
      } else {
        checked.damaged_first_seqs.push_back(row.Int(0));
        ++checked.damage.batches;
        checked.damage.missing_records += row.Int(1) - row.Int(0) + 1;
      }
    }
    if (rows.size() < kBatchesPerQuery) return checked;
  }
}

// `stored_ends` are a stream's stored_ranges.
int64_t CountNotStored(const SeqSet& seqs, const std::vector<int64_t>& stored_ends) {
  int64_t count = 0;
  for (const SeqSet::Range& range : seqs.ranges()) {
    const auto first = static_cast<int64_t>(range.first);
    const auto last = static_cast<int64_t>(range.last);
    count += last - first + 1;
    for (size_t i = 0; i + 1 < stored_ends.size(); i += 2) {
      count -= std::max<int64_t>(0, std::min(last, stored_ends[i + 1]) - std::max(first, stored_ends[i]) + 1);
    }
  }
  return count;
}

absl::StatusOr<std::vector<std::string>> QueryTexts(Sql& sql, const std::string& statement) {
  ASSIGN_OR_RETURN(const Rows rows, sql.Query(statement, {}));
  std::vector<std::string> texts;
  for (const Row& row : rows) texts.push_back(row.Text(0));
  return texts;
}

}  // namespace

std::string Damage::Sentence() const {
  return absl::StrCat("Stream ", stream_id, " was damaged on the server, and lacks ", missing_records,
                      " of its records; run its PC's agent, which sends them again, or replay its capture.");
}

absl::StatusOr<std::vector<std::string>> ListStreamIds(Sql& sql) {
  return QueryTexts(sql, "SELECT id FROM streams ORDER BY id");
}

absl::StatusOr<std::vector<std::string>> ListRecentStreamIds(Sql& sql) {
  return QueryTexts(sql,
                    "SELECT id FROM streams WHERE (SELECT received_at FROM capture_batches "
                    "  WHERE stream = number ORDER BY first_seq DESC LIMIT 1) > now() - interval '7 days' "
                    "ORDER BY number");
}

absl::StatusOr<Damage> FindDamage(Sql& sql, const std::string& stream_id) {
  ASSIGN_OR_RETURN(const CheckedStream checked, CheckStream(sql, stream_id));
  return checked.damage;
}

absl::Status SetDamageAside(Sql& sql, const std::string& stream_id) {
  // The first look takes no lock, so that checking a sound stream holds up none of its uploads.
  ASSIGN_OR_RETURN(CheckedStream checked, CheckStream(sql, stream_id));
  if (checked.damage.batches == 0) return absl::OkStatus();
  RETURN_IF_ERROR(sql.Run("SELECT FROM streams WHERE id = $1 FOR NO KEY UPDATE", {stream_id}));
  ASSIGN_OR_RETURN(checked, CheckStream(sql, stream_id));
  if (checked.damage.batches == 0) return absl::OkStatus();

  std::vector<std::optional<Value>> ends;
  for (const SeqSet::Range& range : checked.sound.ranges())
    ends.insert(ends.end(), {range.first, range.last});
  const std::vector<int64_t>& firsts = checked.damaged_first_seqs;
  RETURN_IF_ERROR(sql.Run(
      "WITH shrunk AS (UPDATE streams SET stored_ranges = $2, revision = revision + 1 WHERE number = $1 "
      "  RETURNING revision), "
      "taken AS (DELETE FROM capture_batches WHERE stream = $1 AND first_seq = ANY ($3::int8[]) RETURNING *) "
      "INSERT INTO damaged_batches (stream, first_seq, last_seq, received_at, records, revision) "
      "SELECT stream, first_seq, last_seq, received_at, records, shrunk.revision FROM taken, shrunk",
      {checked.number, Value::Array(ends), Value::Array({firsts.begin(), firsts.end()})}));
  spdlog::error("{} The damaged bytes are set aside. Check the server's disk.", checked.damage.Sentence());
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Damage>> ListDamageSetAside(Sql& sql) {
  ASSIGN_OR_RETURN(
      const Rows rows,
      sql.Query("SELECT s.id, machine, stored_ranges, firsts, lasts FROM ("
                "  SELECT stream, array_agg(first_seq) AS firsts, array_agg(last_seq) AS lasts "
                "  FROM damaged_batches GROUP BY stream) d "
                "JOIN streams s ON number = stream JOIN agents a ON a.id = agent_id ORDER BY s.id",
                {}));
  std::vector<Damage> list;
  for (const Row& row : rows) {
    const std::vector<int64_t> firsts = row.Ints(3);
    const std::vector<int64_t> lasts = row.Ints(4);
    // A record that was damaged, sent again and damaged again counts once.
    SeqSet lost;
    for (size_t i = 0; i < firsts.size(); ++i) lost.Add(firsts[i], lasts[i]);
    list.push_back({row.Text(0), row.Text(1), std::ssize(firsts), CountNotStored(lost, row.Ints(2))});
  }
  return list;
}

absl::StatusOr<std::vector<Damage>> ListDamageSetAside(Database& database) {
  std::vector<Damage> list;
  RETURN_IF_ERROR(database.Transact([&](Sql& sql) -> absl::Status {
    ASSIGN_OR_RETURN(list, ListDamageSetAside(sql));
    return absl::OkStatus();
  }));
  return list;
}

absl::StatusOr<bool> ResultsPredateDamage(Sql& sql) {
  // This runs before every result, so the subquery keeps it to one look-up for each damaged batch.
  ASSIGN_OR_RETURN(const Rows rows,
                   sql.Query("SELECT EXISTS (SELECT FROM damaged_batches b WHERE b.revision > ("
                             "  SELECT d.revision FROM streams s JOIN derived.streams d USING (id) "
                             "  WHERE number = b.stream))",
                             {}));
  return rows[0].Bool(0);
}

}  // namespace blurlan::store
