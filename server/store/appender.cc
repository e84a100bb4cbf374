#include "server/store/appender.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>

#include "absl/container/flat_hash_set.h"
#include "server/store/batches.h"
#include "server/store/intake.h"

namespace blurlan::store {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kMaxGroupBytes = 4 << 20;

// A commit costs far more than a row, so those who come soon after one share the next. A large LAN is short
// of processor time, and gains more by fewer commits than it loses by the wait.
class CommitSpacing {
 public:
  void Count(AgentId agent) { agents_.insert(agent); }

  Clock::time_point NextAfter(Clock::time_point began) {
    if (began >= counted_since_ + kCountingPeriod) {
      spacing_ = std::clamp<Clock::duration>(kPerAgent * std::ssize(agents_), kShortest, kLongest);
      agents_.clear();
      counted_since_ = began;
    }
    return began + spacing_;
  }

 private:
  static constexpr std::chrono::milliseconds kShortest{5};
  static constexpr std::chrono::milliseconds kLongest{30};
  static constexpr std::chrono::microseconds kPerAgent{30};
  static constexpr std::chrono::seconds kCountingPeriod{2};

  absl::flat_hash_set<AgentId> agents_;
  Clock::time_point counted_since_;
  Clock::duration spacing_ = kShortest;
};

// $5 is each upload's header and then its batch, in a row.
#define BLURLAN_UPLOADS                                                                                   \
  "WITH upload AS (SELECT * FROM unnest($1::text[], $2::int[], $3::int8[], $4::int8[], $6::int[], "       \
  "  $7::int[], $8::int[]) WITH ORDINALITY u (id, agent, first, last, at, header_size, batch_size, n)), " \
  "known AS (SELECT upload.*, number, stored_ranges FROM upload, LATERAL ("                               \
  "  SELECT number, stored_ranges FROM streams "                                                          \
  "  WHERE id = upload.id COLLATE \"C\" AND agent_id = agent "                                            \
  "    AND header = substring($5::bytea FROM at FOR header_size) "                                        \
  "    AND (SELECT revoked_at IS NULL FROM agents WHERE id = agent) "

constexpr char kAnswer[] = BLURLAN_UPLOADS ") stream) SELECT n, stored_ranges FROM known";

// A stream that another transaction holds must not hold up the group. Of two uploads that both go on from one
// record, UPDATE takes one.
constexpr char kAppend[] = BLURLAN_UPLOADS
    "    AND stored_ranges[cardinality(stored_ranges)] = first - 1 FOR NO KEY UPDATE SKIP LOCKED) stream), "
    "grown AS (UPDATE streams s SET stored_ranges[cardinality(s.stored_ranges)] = last, "
    "  revision = revision + 1 FROM known WHERE s.number = known.number "
    "  RETURNING s.number, s.stored_ranges, first, last, at + header_size AS at, batch_size, n), "
    "added AS (INSERT INTO capture_batches (stream, first_seq, last_seq, records) "
    "  SELECT number, first, last, substring($5::bytea FROM at FOR batch_size) FROM grown) "
    "SELECT n, stored_ranges FROM grown";

#undef BLURLAN_UPLOADS

v1::UploadReply Ack(const std::vector<int64_t>& ends) {
  v1::UploadReply reply;
  for (size_t i = 0; i + 1 < ends.size(); i += 2) {
    v1::SeqRange& range = *reply.add_stored();
    range.set_first(ends[i]);
    range.set_last(ends[i + 1]);
  }
  return reply;
}

}  // namespace

Appender::~Appender() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  arrived_.notify_one();
  thread_.join();
}

std::optional<v1::UploadReply> Appender::Append(AgentId agent, const v1::UploadRequest& request) {
  if (request.at_rest()) return std::nullopt;
  Upload upload{.agent = agent,
                .stream_id = request.header().stream_id(),
                .header = StoredHeader(request.header()).SerializeAsString()};
  if (const auto& records = request.records(); !records.empty()) {
    upload.first_seq = records.begin()->seq();
    upload.last_seq = records.rbegin()->seq();
    if (upload.last_seq - upload.first_seq + 1 != static_cast<uint64_t>(records.size())) return std::nullopt;
    upload.batch = PackBatch({records.data(), static_cast<size_t>(records.size())});
  }
  auto reply = upload.reply.get_future();
  {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(std::move(upload));
  }
  arrived_.notify_one();
  return reply.get();
}

void Appender::Run() {
  for (CommitSpacing spacing;;) {
    std::vector<Upload> appends;
    std::vector<Upload> questions;
    {
      std::unique_lock lock(mutex_);
      arrived_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
      if (waiting_.empty()) return;
      for (size_t bytes = 0; !waiting_.empty() && bytes < kMaxGroupBytes; waiting_.pop_front()) {
        Upload& upload = waiting_.front();
        spacing.Count(upload.agent);
        bytes += upload.header.size() + upload.batch.size();
        (upload.batch.empty() ? questions : appends).push_back(std::move(upload));
      }
    }
    const Clock::time_point began = Clock::now();
    Settle(kAppend, std::move(appends));
    Settle(kAnswer, std::move(questions));
    std::this_thread::sleep_until(spacing.NextAfter(began));
  }
}

void Appender::Settle(const char* statement, std::vector<Upload> uploads) {
  if (uploads.empty()) return;
  std::vector<std::optional<Value>> ids, agents, firsts, lasts, starts, header_sizes, batch_sizes;
  std::string bytes;
  for (const Upload& upload : uploads) {
    ids.emplace_back(upload.stream_id);
    agents.emplace_back(upload.agent);
    firsts.emplace_back(upload.first_seq);
    lasts.emplace_back(upload.last_seq);
    starts.emplace_back(bytes.size() + 1);
    header_sizes.emplace_back(upload.header.size());
    batch_sizes.emplace_back(upload.batch.size());
    bytes.append(upload.header).append(upload.batch);
  }
  const absl::StatusOr<Rows> rows = database_.Query(
      statement, {Value::Array(ids), Value::Array(agents), Value::Array(firsts), Value::Array(lasts),
                  Bytes{bytes}, Value::Array(starts), Value::Array(header_sizes), Value::Array(batch_sizes)});
  if (!rows.ok()) NoteError(rows.status());
  std::vector<std::optional<v1::UploadReply>> replies(uploads.size());
  for (const Row& row : rows.value_or(Rows())) replies.at(row.Int(0) - 1) = Ack(row.Ints(1));
  for (size_t i = 0; i < uploads.size(); ++i) uploads[i].reply.set_value(std::move(replies[i]));
}

// An error that lasts comes back with every upload.
void Appender::NoteError(const absl::Status& error) {
  count_error_();
  if (Clock::now() < next_error_log_) return;
  next_error_log_ = Clock::now() + std::chrono::minutes(1);
  spdlog::error("Uploads could not be stored together, and are tried one by one. {}",
                std::string(error.message()));
}

}  // namespace blurlan::store
