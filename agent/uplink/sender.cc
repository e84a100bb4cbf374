#include "agent/uplink/sender.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "proto/status_macros.h"

namespace blurlan::uplink {
namespace {

std::optional<uint64_t> FirstMissing(const SeqSet& held, const SeqSet& settled) {
  for (const SeqSet::Range& range : held.ranges()) {
    if (const uint64_t seq = settled.FirstMissingFrom(range.first); seq <= range.last) return seq;
  }
  return std::nullopt;
}

uint64_t CountMissing(const SeqSet& held, const SeqSet& settled) {
  uint64_t count = 0;
  for (const SeqSet::Range& range : held.ranges()) {
    count += range.last - range.first + 1;
    for (const SeqSet::Range& other : settled.ranges()) {
      const uint64_t first = std::max(range.first, other.first);
      const uint64_t last = std::min(range.last, other.last);
      if (first <= last) count -= last - first + 1;
    }
  }
  return count;
}

}  // namespace

uint64_t Sender::Backlog() const {
  const std::vector<spool::Spool::Stream> streams = spool_.Streams();
  const std::lock_guard lock(mutex_);
  uint64_t count = 0;
  for (const spool::Spool::Stream& stream : streams) {
    if (const auto settled = last_settled_.find(stream.header.stream_id()); settled != last_settled_.end()) {
      count += CountMissing(stream.held, settled->second);
    } else if (!stream.delivered) {
      count += CountMissing(stream.held, {});
    }
  }
  return count;
}

absl::StatusOr<bool> Sender::Step(int64_t now_unix_ms) {
  bool sent = false;
  for (const spool::Spool::Stream& stream : spool_.Streams()) {
    absl::StatusOr<bool> result = Send(stream, now_unix_ms);
    if (!result.ok()) {
      Forget();
      return result;
    }
    sent |= *result;
  }
  return sent;
}

void Sender::Recheck() {
  spool_.OpenRemaining();
  auto next = known_.upper_bound(last_rechecked_);
  if (next == known_.end()) next = known_.begin();
  if (next == known_.end()) return;
  last_rechecked_ = next->first;
  next->second.asked = false;
}

absl::StatusOr<bool> Sender::Send(const spool::Spool::Stream& stream, int64_t now_unix_ms) {
  const std::string& id = stream.header.stream_id();
  if (stream.delivered_elsewhere && !stream.growing) {
    spool_.NoteDelivered(id, now_unix_ms);
    return false;
  }
  Known& known = known_[id];
  if (known.refused) return false;
  const std::optional<uint64_t> missing =
      known.asked ? FirstMissing(stream.held, known.settled) : std::nullopt;
  v1::UploadRequest request;
  if (missing) {
    spool_.NoteUndelivered(id);
    known.told_at_rest = false;
    absl::StatusOr<v1::UploadRequest> read = spool_.Read(id, *missing);
    if (!read.ok()) {  // One bad file must not hold up the other streams.
      if (!std::exchange(known.read_failed, true)) notify_(std::string(read.status().message()));
      return false;
    }
    known.read_failed = false;
    request = *std::move(read);
    // Damaged since the spool was opened. The server counts the hole.
    const uint64_t first_read = request.records().empty() ? stream.held.last() + 1 : request.records(0).seq();
    if (first_read > *missing) {
      known.unreadable.Add(*missing, first_read - 1);
      notify_(absl::StrCat("The spool of stream ", id, " is damaged, which costs ", first_read - *missing,
                           " of its records; check the disk."));
    }
  } else if (known.asked) {
    if (stream.growing) return false;
    if (known.told_at_rest) {
      spool_.NoteDelivered(id, now_unix_ms);
      return false;
    }
    request.set_at_rest(true);
  }
  *request.mutable_header() = stream.header;
  ASSIGN_OR_RETURN(const v1::UploadReply reply, batcher_.UploadSome(request));
  known.told_at_rest |= request.at_rest();
  Absorb(reply, id, known);
  return true;
}

void Sender::Absorb(const v1::UploadReply& reply, const std::string& stream_id, Known& known) {
  known.asked = true;
  known.settled = known.unreadable;
  for (const v1::SeqRange& range : reply.stored()) known.settled.Add(range.first(), range.last());
  {
    const std::lock_guard lock(mutex_);
    last_settled_[stream_id] = known.settled;
  }
  if (reply.refusal() != v1::UploadReply::REFUSAL_UNSPECIFIED) {
    known.refused = true;
    notify_(
        absl::StrCat("The server refused a stream, which stays in the spool: ", reply.refusal_text(), "."));
  }
  if (!reply.conflicting_seqs().empty()) {
    notify_(absl::StrCat("The server already had other content for record ", reply.conflicting_seqs(0),
                         " of stream ", stream_id,
                         " and keeps both; make sure that only one agent runs on this PC."));
  }
}

}  // namespace blurlan::uplink
