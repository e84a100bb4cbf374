#include "agent/uplink/finding_link.h"

#include <tuple>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "agent/host/broadcast.h"
#include "agent/host/whole_file.h"
#include "proto/discovery.h"
#include "proto/secrets.h"

namespace blurlan::uplink {
namespace {

constexpr std::chrono::milliseconds kAnswerWait(400);
constexpr std::chrono::seconds kSearchPause(3);
// Each may take seconds to fail.
constexpr size_t kMaxCandidates = 16;

// No server, or one with another certificate. Any other refusal came through the pinned certificate.
bool IsLost(const absl::Status& status) {
  return absl::IsUnavailable(status) || absl::IsFailedPrecondition(status);
}

}  // namespace

bool IsLoopback(const std::string& address) {
  const std::string host = absl::AsciiStrToLower(address.substr(0, address.rfind(':')));
  return host == "localhost" || host.ends_with(".localhost") || host.starts_with("127.") ||
         host == "0.0.0.0" || host == "[::1]" || host == "[::]" || host.starts_with("[::ffff:127.");
}

FindingLink::FindingLink(const ConnectionFile& file, std::string secret, std::string machine,
                         const std::filesystem::path& state)
    : file_(file),
      secret_(std::move(secret)),
      machine_(std::move(machine)),
      memory_(state / "server-address"),
      memory_key_(absl::BytesToHexString(Sha256(file.certificate_pem + file.server)) + " "),
      address_(file.server) {
  const std::string remembered = host::ReadWholeFile(memory_).value_or("");
  if (!IsLoopback(file_.server) && remembered.starts_with(memory_key_)) {
    address_ = remembered.substr(memory_key_.size());
  }
  link_ = Open(address_);
}

template <typename Call>
auto FindingLink::Retrying(const Call& call) {
  auto result = call();
  if (IsLoopback(file_.server)) return result;
  if (IsLost(result.status()) && Search()) result = call();
  lost_ = IsLost(result.status());
  return result;
}

absl::StatusOr<v1::UploadReply> FindingLink::Upload(const v1::UploadRequest& request) {
  return Retrying([&] { return link_->Upload(request); });
}

absl::StatusOr<int64_t> FindingLink::ReadClockUs() {
  return Retrying([&] { return link_->ReadClockUs(); });
}

absl::StatusOr<v1::ReportReply> FindingLink::Report(const v1::AgentReport& report) {
  return Retrying([&] { return link_->Report(report); });
}

void FindingLink::Cancel() {
  const std::lock_guard lock(mutex_);
  cancelled_ = true;
  link_->Cancel();
  if (candidate_) candidate_->Cancel();
}

bool FindingLink::Search() {
  if (const std::lock_guard lock(mutex_); cancelled_ || std::chrono::steady_clock::now() < next_search_)
    return false;
  const size_t colon = file_.server.rfind(':');
  const auto port = static_cast<uint16_t>(std::stoi(file_.server.substr(colon + 1)));
  std::vector<std::string> candidates;
  for (const std::string& answerer : host::Broadcast(port, kDiscoveryQuery, kDiscoveryAnswer, kAnswerWait)) {
    if (candidates.size() < kMaxCandidates) candidates.push_back(answerer + file_.server.substr(colon));
  }
  // The server may be back where it was, behind a firewall that lets no query through.
  candidates.push_back(file_.server);
  for (const std::string& candidate : candidates) {
    if (candidate != address_ && Try(candidate)) return true;
  }
  next_search_ = std::chrono::steady_clock::now() + kSearchPause;
  return false;
}

bool FindingLink::Try(const std::string& address) {
  {
    const std::lock_guard lock(mutex_);
    if (cancelled_) return false;
    candidate_ = Open(address);
  }
  const absl::Status status = candidate_->ReadClockUs().status();
  // Anything else may come from a stranger.
  const bool found = status.ok() || absl::IsUnauthenticated(status) || absl::IsPermissionDenied(status);
  if (found) {
    address_ = address;
    // Without it, the next start searches again.
    std::ignore = host::ReplaceWholeFile(memory_, memory_key_ + address_);
  }
  const std::lock_guard lock(mutex_);
  if (found) link_ = candidate_;
  candidate_.reset();
  return found;
}

std::shared_ptr<ServerLink> FindingLink::Open(const std::string& address) const {
  ConnectionFile file = file_;
  file.server = address;
  return OpenGrpcLink(file, secret_, machine_);
}

}  // namespace blurlan::uplink
