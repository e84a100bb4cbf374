#include "tests/limits/client.h"

#include <grpcpp/channel.h>

#include "blurlan/v1/ingest.grpc.pb.h"
#include "blurlan/v1/organiser.grpc.pb.h"
#include "proto/channel.h"

namespace blurlan::testing {
namespace {

using Ingest = v1::IngestService::Stub;
using Organiser = v1::OrganiserService::Stub;

absl::Status AsStatus(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

template <typename Stub, typename Request, typename Reply>
absl::Status Call(const std::shared_ptr<grpc::Channel>& channel, const std::string& secret,
                  grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Reply*),
                  const Request& request) {
  grpc::ClientContext context;
  context.set_wait_for_ready(true);
  SetBearer(context, secret);
  Reply reply;
  return AsStatus((Stub(channel).*method)(&context, request, &reply));
}

}  // namespace

Client::Client(const Server& server) : server_(server) {
  SilenceGrpcLog();
  channel_ = OpenChannel(File("agent.conf"));
}

absl::Status Client::Enrol(const std::string& key, const std::string& machine) {
  v1::EnrolRequest request;
  request.set_join_token(File("agent.conf").token);
  request.set_key(key);
  request.set_machine(machine);
  return Call(channel_, key, &Ingest::Enrol, request);
}

absl::Status Client::Report(const std::string& key, const v1::AgentReport& report) {
  return Call(channel_, key, &Ingest::Report, report);
}

absl::StatusOr<v1::UploadReply> Client::Upload(const std::string& key, const v1::UploadRequest& request) {
  grpc::ClientContext context;
  SetBearer(context, key);
  Ingest stub(channel_);
  const auto call = stub.Upload(&context);
  v1::UploadReply reply;
  const bool answered = call->Write(request) && call->WritesDone() && call->Read(&reply);
  const absl::Status status = AsStatus(call->Finish());
  if (answered) return reply;
  return status.ok() ? absl::UnknownError("no reply") : status;
}

absl::Status Client::SetProfile(const std::string& profile) {
  v1::SetProfileRequest request;
  request.set_profile(profile);
  return Call(channel_, File("referee.conf").token, &Organiser::SetProfile, request);
}

absl::Status Client::ReplaceJoinToken() {
  return Call(channel_, File("referee.conf").token, &Organiser::ReplaceJoinToken,
              v1::ReplaceJoinTokenRequest());
}

}  // namespace blurlan::testing
