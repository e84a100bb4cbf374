#include "agent/drain/ring_drain.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <cstdlib>

#include "agent/drain/convert.h"
#include "proto/limits.h"
#include "proto/status_macros.h"

namespace blurlan::drain {
namespace {

// Even the largest records then stay within one batch.
constexpr size_t kRecordsPerFrame = 256;
constexpr int64_t kOffsetStepMs = 100;
constexpr uint64_t kFirstSeq = kHeaderSeq + 1;

}  // namespace

RingDrain::RingDrain(std::unique_ptr<ring::Reader> ring, spool::Spool& spool, Origin origin)
    : ring_(std::move(ring)), spool_(spool), origin_(std::move(origin)) {
  const ring::Identity& identity = ring_->identity();
  header_.set_format(kCaptureFormat);
  header_.set_stream_id(identity.StreamIdHex());
  header_.set_machine(origin_.machine);
  header_.set_claim(identity.claim.data(), identity.claim.size());
  *header_.mutable_started_at() =
      google::protobuf::util::TimeUtil::MillisecondsToTimestamp(identity.start_unix_ms);
  spool_.SetGrowing(stream_id(), true);
}

absl::Status RingDrain::FindPlace() {
  if (next_seq_ != 0) return absl::OkStatus();
  RETURN_IF_ERROR(spool_.EnsureOpen(stream_id()));
  // The spool is ahead after a crash before the release, and the ring after damage to the spool.
  const spool::Spool::Position end = spool_.End(stream_id());
  position_ = std::max(end.ring_position, ring_->released_position());
  next_seq_ = std::max({end.last_seq + 1, ring_->next_seq(), kFirstSeq});
  ring_->Release(position_, next_seq_);
  return absl::OkStatus();
}

absl::StatusOr<RingDrain::Progress> RingDrain::Step() {
  RETURN_IF_ERROR(FindPlace());
  // Asked before the read, so that an empty read then means that nothing can follow.
  const bool ended = GameEnded();
  const ring::Batch batch = ring_->Read(position_, kRecordsPerFrame);
  if (batch.records.empty() && batch.next_position == position_) {
    if (!ended) return Progress::kIdle;
    RETURN_IF_ERROR(SpoolUnreportedDrops());
    spool_.SetGrowing(stream_id(), false);
    return Progress::kFinished;
  }
  std::vector<v1::Record> records;
  for (const ring::Record& from_ring : batch.records) {
    v1::Record& record = records.emplace_back(ToRecord(from_ring));
    if (!record.has_race_start()) continue;
    if (!origin_.player.empty()) record.mutable_race_start()->set_player(origin_.player);
    if (header_.player().empty()) header_.set_player(record.race_start().player());
  }
  RETURN_IF_ERROR(Append(std::move(records), batch.next_position));
  return Progress::kMoved;
}

// A game that is killed while its ring is full has counted its last drops, but had no room for their Gap.
absl::Status RingDrain::SpoolUnreportedDrops() {
  const ring::State state = ring_->state();
  uint64_t unreported = state.drops.total();
  int64_t at_ms = state.heartbeat_at_ms;
  for (uint64_t seq = kFirstSeq; seq < next_seq_ && unreported > 0;) {
    const absl::StatusOr<v1::UploadRequest> batch = spool_.Read(stream_id(), seq);
    if (!batch.ok() && !absl::IsNotFound(batch.status())) return batch.status();
    // What is missing from the spool may have reported them.
    if (!batch.ok() || batch->records().empty()) return absl::OkStatus();
    for (const v1::Record& record : batch->records()) {
      if (record.seq() != seq++) return absl::OkStatus();
      unreported -= std::min(unreported, record.gap().lost_records());
      at_ms = std::max(at_ms, record.at_ms());
    }
  }
  if (unreported == 0) return absl::OkStatus();
  v1::Record record;
  record.set_at_ms(at_ms);
  record.mutable_gap()->set_lost_records(unreported);
  return Append({record}, position_);
}

absl::Status RingDrain::NoteClockOffset(const v1::ClockOffset& offset) {
  RETURN_IF_ERROR(FindPlace());
  // A game that never races leaves no stream.
  if (next_seq_ == kFirstSeq) return absl::OkStatus();
  // The PC's clock may have been set since the stream started.
  const ring::State state = ring_->state();
  const int64_t offset_ms = offset.offset_ms() + state.wall_minus_at_ms - ring_->identity().start_unix_ms;
  if (spooled_offset_ms_ &&
      std::abs(offset_ms - *spooled_offset_ms_) < kOffsetStepMs + offset.round_trip_ms()) {
    return absl::OkStatus();
  }
  v1::Record record;
  record.set_at_ms(state.heartbeat_at_ms);
  *record.mutable_clock_offset() = offset;
  record.mutable_clock_offset()->set_offset_ms(offset_ms);
  RETURN_IF_ERROR(Append({record}, position_));
  spooled_offset_ms_ = offset_ms;
  return absl::OkStatus();
}

absl::Status RingDrain::Append(std::vector<v1::Record> records, uint64_t position) {
  uint64_t seq = next_seq_;
  for (v1::Record& record : records) record.set_seq(seq++);
  RETURN_IF_ERROR(spool_.Append(header_, records, position));
  for (const v1::Record& record : records) sight_.Add(record);
  position_ = position;
  next_seq_ = seq;
  ring_->Release(position_, next_seq_);
  return absl::OkStatus();
}

}  // namespace blurlan::drain
