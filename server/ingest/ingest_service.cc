#include "server/ingest/ingest_service.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "blurlan/v1/ingest.grpc.pb.h"
#include "proto/channel.h"
#include "proto/limits.h"
#include "proto/secrets.h"
#include "proto/status_macros.h"
#include "server/live/pulse.h"
#include "server/reconcile/payload.h"
#include "server/store/access.h"
#include "server/store/appender.h"
#include "server/store/captures.h"
#include "server/store/quotas.h"

namespace blurlan::ingest {
namespace {

// A record takes at least four bytes, so an agent's batch stays below this whatever it holds.
constexpr int kMaxRecordsPerRequest = 200'000;
static_assert(kMaxRecordsPerRequest > kBatchBytes / 4 + 1);

constexpr size_t kMaxStreamsAsked = 1'000;

absl::Status CheckUpload(const v1::UploadRequest& request) {
  RETURN_IF_ERROR(CheckHeader(request.header()));
  if (request.records_size() > kMaxRecordsPerRequest) {
    return absl::InvalidArgumentError(
        absl::StrCat("the request has more than ", kMaxRecordsPerRequest, " records; send them in parts"));
  }
  uint64_t previous_seq = 0;
  for (const v1::Record& record : request.records()) {
    absl::Status status = CheckRecord(record);
    if (status.ok() && record.seq() <= previous_seq)
      status = absl::InvalidArgumentError("its seq does not rise");
    if (!status.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("record ", record.seq(), " is bad, as ", status.message()));
    }
    previous_seq = record.seq();
  }
  return absl::OkStatus();
}

v1::UploadReply Malformed(const absl::Status& cause) {
  v1::UploadReply reply;
  reply.set_refusal(v1::UploadReply::REFUSAL_MALFORMED);
  reply.set_refusal_text(std::string(cause.message()));
  return reply;
}

bool StartsOrEndsARace(const v1::Record& record) { return record.has_race_start() || record.has_race_end(); }

bool IsHit(const v1::Record& record) { return record.event().id() == reconcile::kHitEventId; }

class IngestService final : public v1::IngestService::Service {
 public:
  IngestService(store::Database& database, Deriver& deriver, Roster& roster)
      : database_(database),
        deriver_(deriver),
        roster_(roster),
        appender_(database.url(), [&roster] { roster.CountAppendError(); }),
        pulse_(deriver.feed()) {}

  grpc::Status Enrol(grpc::ServerContext*, const v1::EnrolRequest* request, v1::EnrolReply*) override {
    if (!SecretsEqual(request->join_token(), roster_.settings().join_token)) {
      return {grpc::UNAUTHENTICATED, "The join token is wrong; use the one in the server's agent.conf."};
    }
    const std::string& key = request->key();
    if (key.size() < 32 || key.size() > 128 || !std::all_of(key.begin(), key.end(), absl::ascii_isalnum) ||
        std::max(request->machine().size(), request->version().size()) > kMaxNameBytes) {
      return {grpc::INVALID_ARGUMENT,
              "The key must be 32 to 128 letters and digits, and the machine's name at most 256 bytes."};
    }
    // Agents take a spent quota for an outage, so they keep their records and try again.
    const std::lock_guard lock(enrolling_);
    if (const absl::Status room = store::CheckEnrolmentQuotas(database_, key); !room.ok())
      return ToGrpc(room);
    return ToGrpc(store::EnrolAgent(database_, key, request->machine(), request->version()));
  }

  grpc::Status ReadClock(grpc::ServerContext* context, const v1::ReadClockRequest*,
                         v1::ReadClockReply* reply) override {
    const auto now_us = [] {
      const auto now = std::chrono::system_clock::now().time_since_epoch();
      return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
    };
    const int64_t arrived_us = now_us();
    const absl::Status known = store::FindAgent(database_, Bearer(*context)).status();
    // The caller takes this for the middle of its round trip.
    reply->set_unix_us((arrived_us + now_us()) / 2);
    return ToGrpc(known);
  }

  grpc::Status Upload(grpc::ServerContext* context,
                      grpc::ServerReaderWriter<v1::UploadReply, v1::UploadRequest>* stream) override {
    const absl::StatusOr<store::Agent> agent = store::FindAgent(database_, Bearer(*context));
    if (!agent.ok()) return ToGrpc(agent.status());
    std::set<std::string> asked;
    for (google::protobuf::Arena arena;; arena.Reset()) {
      auto& request = *google::protobuf::Arena::CreateMessage<v1::UploadRequest>(&arena);
      if (!stream->Read(&request)) break;
      const absl::StatusOr<v1::UploadReply> reply = Accept(agent->id, request, asked);
      roster_.CountUpload(request, reply);
      if (!reply.ok()) return ToGrpc(reply.status());
      if (!stream->Write(*reply)) break;
    }
    return grpc::Status::OK;
  }

  grpc::Status Report(grpc::ServerContext* context, const v1::AgentReport* report,
                      v1::ReportReply* reply) override {
    const absl::StatusOr<store::Agent> agent = store::FindAgent(database_, Bearer(*context));
    if (!agent.ok()) return ToGrpc(agent.status());
    if (report->ByteSizeLong() > kMaxRecordBytes) {
      return {grpc::INVALID_ARGUMENT, "The report is larger than 64 kB; shorten its texts."};
    }
    *reply = roster_.TakeReport(agent->machine, *report);
    return grpc::Status::OK;
  }

 private:
  // `asked` are the streams whose position this call has asked for.
  absl::StatusOr<v1::UploadReply> Accept(store::AgentId agent, const v1::UploadRequest& request,
                                         std::set<std::string>& asked) {
    if (const absl::Status checked = CheckUpload(request); !checked.ok()) return Malformed(checked);
    const std::string& stream_id = request.header().stream_id();
    std::optional<v1::UploadReply> reply = appender_.Append(agent, request);
    if (!reply) return Store(agent, request);
    if (asked.size() == kMaxStreamsAsked) asked.clear();
    // A call's first question may follow an upload that was committed by a connection that then broke.
    if (!request.records().empty() || asked.insert(stream_id).second) {
      deriver_.StreamGrew(stream_id, {std::ranges::any_of(request.records(), StartsOrEndsARace),
                                      std::ranges::any_of(request.records(), IsHit)});
    }
    pulse_.Hear(request, *reply);
    return *std::move(reply);
  }

  absl::StatusOr<v1::UploadReply> Store(store::AgentId agent, const v1::UploadRequest& request) {
    const std::string& stream_id = request.header().stream_id();
    ASSIGN_OR_RETURN(const store::StreamUsage usage, store::ReadStreamUsage(database_, stream_id));
    if (const absl::Status room = store::CheckStreamQuotas(usage, request); !room.ok())
      return Malformed(room);
    ASSIGN_OR_RETURN(v1::UploadReply reply, store::StoreUpload(database_, agent, request));
    // Also after a repeat, for the same reason.
    deriver_.StreamGrew(stream_id, {.urgent = true});
    if (!reply.conflicting_seqs().empty()) {
      spdlog::warn("Stream {} sent {} records, from seq {}, that differ from the stored ones; both are kept.",
                   stream_id, reply.conflicting_seqs_size(), reply.conflicting_seqs(0));
    } else if (reply.refusal() == v1::UploadReply::REFUSAL_UNSPECIFIED) {
      pulse_.Hear(request, reply);
    }
    return reply;
  }

  store::Database& database_;
  Deriver& deriver_;
  Roster& roster_;
  store::Appender appender_;
  live::Pulse pulse_;
  std::mutex enrolling_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeIngestService(store::Database& database, Deriver& deriver,
                                                 Roster& roster) {
  return std::make_unique<IngestService>(database, deriver, roster);
}

}  // namespace blurlan::ingest
