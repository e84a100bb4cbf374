#include <grpcpp/grpcpp.h>

#include <chrono>
#include <mutex>

#include "absl/strings/escaping.h"
#include "agent/uplink/server_link.h"
#include "blurlan/v1/ingest.grpc.pb.h"
#include "proto/agent_channel.h"
#include "proto/secrets.h"
#include "proto/status_macros.h"

namespace blurlan::uplink {
namespace {

constexpr std::chrono::seconds kCallTimeout(10);

class GrpcLink final : public ServerLink {
 public:
  GrpcLink(const ConnectionFile& file, const std::string& secret, std::string machine)
      : file_(file),
        key_(absl::BytesToHexString(Sha256(secret + Sha256(file.certificate_pem + file.token) + machine))),
        machine_(std::move(machine)) {}

  ~GrpcLink() override {
    if (!upload_) return;
    upload_context_->TryCancel();
    upload_->Finish();
  }

  absl::StatusOr<v1::UploadReply> Upload(const v1::UploadRequest& request) override {
    if (!upload_) {
      // This has a deadline, which an upload cannot have, and enrols if need be.
      RETURN_IF_ERROR(ReadClockUs().status());
      upload_context_ = NewContext();
      upload_ = stub_->Upload(upload_context_.get());
    }
    Watch(upload_context_);
    v1::UploadReply reply;
    if (upload_->Write(request) && upload_->Read(&reply)) return reply;
    const grpc::Status status = std::exchange(upload_, nullptr)->Finish();
    // A server that has forgotten the key was restored meanwhile, and the next try enrols again.
    const bool passing = status.ok() || status.error_code() == grpc::UNAUTHENTICATED;
    return Failure(passing ? grpc::Status::CANCELLED : status);
  }

  absl::StatusOr<int64_t> ReadClockUs() override {
    v1::ReadClockReply reply;
    grpc::Status status = Call(&Stub::ReadClock, v1::ReadClockRequest(), reply);
    if (status.error_code() == grpc::UNAUTHENTICATED) {
      status = Enrol();
      if (status.ok()) status = Call(&Stub::ReadClock, v1::ReadClockRequest(), reply);
    }
    if (!status.ok()) return Failure(status);
    return reply.unix_us();
  }

  absl::StatusOr<v1::ReportReply> Report(const v1::AgentReport& report) override {
    v1::ReportReply reply;
    grpc::Status status = Call(&Stub::Report, report, reply);
    if (status.error_code() == grpc::UNAUTHENTICATED) {
      RETURN_IF_ERROR(ReadClockUs().status());
      status = Call(&Stub::Report, report, reply);
    }
    if (status.ok()) return reply;
    // The connection is sound, and the upload on it goes on.
    if (status.error_code() == grpc::UNIMPLEMENTED || status.error_code() == grpc::INVALID_ARGUMENT) {
      return ServerLink::Report(report);
    }
    return Failure(status);
  }

  void Cancel() override {
    const std::lock_guard lock(mutex_);
    cancelled_ = true;
    if (watched_) watched_->TryCancel();
  }

 private:
  using Stub = v1::IngestService::Stub;

  std::shared_ptr<grpc::ClientContext> NewContext() {
    if (!stub_) stub_ = v1::IngestService::NewStub(OpenAgentChannel(file_));
    auto context = std::make_shared<grpc::ClientContext>();
    SetBearer(*context, key_);
    Watch(context);
    return context;
  }

  void Watch(std::shared_ptr<grpc::ClientContext> context) {
    const std::lock_guard lock(mutex_);
    watched_ = std::move(context);
    if (cancelled_) watched_->TryCancel();
  }

  template <typename Request, typename Reply>
  grpc::Status Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Reply*),
                    const Request& request, Reply& reply) {
    const std::shared_ptr<grpc::ClientContext> context = NewContext();
    context->set_deadline(std::chrono::system_clock::now() + kCallTimeout);
    return ((*stub_).*method)(context.get(), request, &reply);
  }

  grpc::Status Enrol() {
    v1::EnrolRequest request;
    request.set_join_token(file_.token);
    request.set_key(key_);
    request.set_machine(machine_);
    request.set_version(BLURLAN_VERSION);
    v1::EnrolReply reply;
    return Call(&Stub::Enrol, request, reply);
  }

  // A channel that has failed makes no headway between calls, so the next try gets a new one.
  absl::Status Failure(const grpc::Status& status) {
    if (upload_) {
      upload_context_->TryCancel();
      std::exchange(upload_, nullptr)->Finish();
    }
    upload_context_.reset();
    Watch(std::make_shared<grpc::ClientContext>());
    stub_.reset();
    return FromGrpc(status, file_);
  }

  const ConnectionFile file_;
  const std::string key_;
  const std::string machine_;
  std::unique_ptr<Stub> stub_;
  std::shared_ptr<grpc::ClientContext> upload_context_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::UploadRequest, v1::UploadReply>> upload_;

  std::mutex mutex_;
  std::shared_ptr<grpc::ClientContext> watched_;
  bool cancelled_ = false;
};

}  // namespace

bool IsOutage(const absl::Status& status) {
  return !(absl::IsUnauthenticated(status) || absl::IsPermissionDenied(status) ||
           absl::IsFailedPrecondition(status) || absl::IsInvalidArgument(status) ||
           absl::IsUnimplemented(status) || absl::IsDataLoss(status));
}

std::unique_ptr<ServerLink> OpenGrpcLink(const ConnectionFile& file, const std::string& secret,
                                         const std::string& machine) {
  return std::make_unique<GrpcLink>(file, secret, machine);
}

}  // namespace blurlan::uplink
