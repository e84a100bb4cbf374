#include "server/store/intake.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "proto/limits.h"
#include "proto/secrets.h"
#include "proto/status_macros.h"

namespace blurlan::store {
namespace {

// Every reply lists the ranges, so there must be an end to them.
constexpr size_t kMaxRanges = 10'000;

using Records = std::vector<const v1::Record*>;
using Stream = CaptureTables::Stream;

absl::StatusOr<Records> FindConflicts(CaptureTables& tables, const Stream& stream, const Records& repeats) {
  Records conflicts;
  if (repeats.empty()) return conflicts;
  auto next = repeats.begin();
  RETURN_IF_ERROR(tables.ReadRecords(stream, repeats.front()->seq(), repeats.back()->seq(),
                                     [&](const v1::Record& stored) {
                                       if (next == repeats.end() || (*next)->seq() != stored.seq()) return;
                                       if ((*next)->SerializeAsString() != stored.SerializeAsString())
                                         conflicts.push_back(*next);
                                       ++next;
                                     }));
  return conflicts;
}

absl::Status StoreRecords(CaptureTables& tables, Stream& stream, const Records& records) {
  const bool fills_hole = records.front()->seq() < stream.stored.last();
  for (auto first = records.begin(); first != records.end();) {
    auto end = first + 1;
    while (end != records.end() && (*end)->seq() == (*(end - 1))->seq() + 1) ++end;
    RETURN_IF_ERROR(tables.AddBatch(stream, {first, end}));
    stream.stored.Add((*first)->seq(), (*(end - 1))->seq());
    first = end;
  }
  return tables.PutRanges(stream, fills_hole);
}

absl::Status Refuse(v1::UploadReply::Refusal refusal, const std::string& text, v1::UploadReply& reply) {
  reply.set_refusal(refusal);
  reply.set_refusal_text(text);
  return absl::OkStatus();
}

absl::Status Store(CaptureTables& tables, AgentId agent, const v1::UploadRequest& request,
                   v1::UploadReply& reply) {
  v1::Record opening;
  opening.set_seq(kHeaderSeq);
  const v1::Header& header = *opening.mutable_header() = StoredHeader(request.header());
  ASSIGN_OR_RETURN(Stream stream, tables.LockStream(agent, header));
  const std::string& id = header.stream_id();
  if (header.started_at().SerializeAsString() != stream.header.started_at().SerializeAsString()) {
    return Refuse(v1::UploadReply::REFUSAL_OTHER_STREAM,
                  absl::StrCat("the server has a stream ", id,
                               " that started at another time; give each capture a streamId of its own"),
                  reply);
  }

  Records fresh;
  Records repeats;
  for (const v1::Record& record : request.records()) {
    (stream.stored.Contains(record.seq()) ? repeats : fresh).push_back(&record);
  }
  ASSIGN_OR_RETURN(Records conflicts, FindConflicts(tables, stream, repeats));
  if (header.machine() != stream.header.machine() || header.player() != stream.header.player()) {
    conflicts.insert(conflicts.begin(), &opening);
  }
  // Anybody may repeat what is stored, since that changes nothing.
  const bool may_add =
      stream.owner == agent || (!header.claim().empty() && header.claim() == stream.header.claim());
  if (!may_add && (!fresh.empty() || !conflicts.empty())) {
    return Refuse(v1::UploadReply::REFUSAL_OTHER_OWNER,
                  absl::StrCat("stream ", id,
                               " belongs to another agent's key; send it from the PC that sent "
                               "its start, or send that PC's own export"),
                  reply);
  }
  if (!fresh.empty() && stream.stored.ranges().size() > kMaxRanges &&
      !stream.stored.Contains(fresh.front()->seq() - 1)) {
    return Refuse(
        v1::UploadReply::REFUSAL_MALFORMED,
        absl::StrCat("stream ", id, " has more than ", kMaxRanges, " holes; number its records in a row"),
        reply);
  }

  for (const v1::Record* record : conflicts) {
    reply.add_conflicting_seqs(record->seq());
    RETURN_IF_ERROR(tables.AddConflict(stream, agent, *record));
  }
  if (!fresh.empty()) RETURN_IF_ERROR(StoreRecords(tables, stream, fresh));
  if (request.at_rest() && may_add) RETURN_IF_ERROR(tables.AddSilence(stream, stream.stored.last()));
  for (const SeqSet::Range& range : stream.stored.ranges()) {
    v1::SeqRange& out = *reply.add_stored();
    out.set_first(range.first);
    out.set_last(range.last);
  }
  return absl::OkStatus();
}

}  // namespace

v1::Header StoredHeader(v1::Header header) {
  if (!header.claim().empty()) header.set_claim(Sha256(header.claim()));
  return header;
}

absl::StatusOr<v1::UploadReply> TakeUpload(CaptureStore& store, AgentId agent,
                                           const v1::UploadRequest& request) {
  v1::UploadReply reply;
  RETURN_IF_ERROR(store.Transact([&](CaptureTables& tables) {
    reply.Clear();
    return Store(tables, agent, request, reply);
  }));
  return reply;
}

}  // namespace blurlan::store
