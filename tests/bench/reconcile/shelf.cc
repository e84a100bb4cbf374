#include "tests/bench/reconcile/shelf.h"

#include <google/protobuf/arena.h>
#include <unistd.h>

#include <algorithm>

#include "tests/bench/report.h"
#include "tests/bench/usage.h"

namespace blurlan::bench {
namespace {

constexpr size_t kRecordsAtOnce = 64;
constexpr size_t kArenaBytes = 512 << 10;

template <typename Work>
double CpuMs(Work work) {
  static const pid_t self = getpid();
  const double before = CpuSeconds(self);
  work();
  return (CpuSeconds(self) - before) * 1e3;
}

}  // namespace

void Shelf::Take(testing::Capture& capture) {
  const v1::Record& start = capture.records.at(1);
  Stream& stream = streams_[capture.header().stream_id()] = {capture.header(), start.seq()};
  for (const v1::Record& record : std::span(capture.records).subspan(1)) {
    stream.records.push_back(record.SerializeAsString());
    stream.race_ms.push_back(record.at_ms() - start.at_ms());
  }
  capture.records = {capture.records.front()};
}

void Shelf::Rewind() {
  reconciler_ = std::make_unique<reconcile::Reconciler>();
  matches_of_cluster_.clear();
  for (auto& [id, stream] : streams_) stream.shown = 0;
}

double Shelf::AdvanceMs(int64_t until_ms) {
  std::set<std::string> grown;
  for (auto& [id, stream] : streams_) {
    const size_t shown = std::ranges::upper_bound(stream.race_ms, until_ms) - stream.race_ms.begin();
    if (std::exchange(stream.shown, shown) != shown) grown.insert(id);
  }
  left_out_ms_ = 0;
  absl::Status status;
  const double all_ms = CpuMs([&] { status = reconciler_->Advance(*this, grown, *this); });
  Require(status.ok(), status.ToString());
  return all_ms - left_out_ms_;
}

std::vector<v1::Match> Shelf::Matches() const {
  std::vector<v1::Match> all;
  for (const auto& [id, matches] : matches_of_cluster_) all.insert(all.end(), matches.begin(), matches.end());
  return all;
}

absl::StatusOr<reconcile::Archive::StreamNews> Shelf::ReadNews(const std::string& stream_id) {
  const Stream& stream = streams_.at(stream_id);
  return StreamNews{
      .header = stream.header, .revision = stream.shown, .last_seq = stream.first_seq + stream.shown - 1};
}

absl::Status Shelf::ReadRecords(const std::string& stream_id, uint64_t first_seq, uint64_t last_seq,
                                const std::function<void(const v1::Record&)>& visit) {
  static std::vector<char> block(kArenaBytes);
  const Stream& stream = streams_.at(stream_id);
  const size_t end = std::min(stream.shown, last_seq - stream.first_seq + 1);
  for (size_t next = std::max(first_seq, stream.first_seq) - stream.first_seq; next < end;) {
    google::protobuf::Arena arena(block.data(), block.size());
    std::vector<v1::Record*> records;
    left_out_ms_ += CpuMs([&] {
      for (; next < end && records.size() < kRecordsAtOnce; ++next) {
        records.push_back(google::protobuf::Arena::CreateMessage<v1::Record>(&arena));
        records.back()->ParseFromString(stream.records[next]);
      }
    });
    for (const v1::Record* record : records) visit(*record);
  }
  return absl::OkStatus();
}

absl::Status Shelf::PutCluster(const reconcile::Cluster& cluster, const std::vector<v1::Match>& matches) {
  left_out_ms_ += CpuMs([&] { matches_of_cluster_[cluster.id()] = matches; });
  return absl::OkStatus();
}

absl::Status Shelf::RemoveCluster(const std::string& id) {
  left_out_ms_ += CpuMs([&] { matches_of_cluster_.erase(id); });
  return absl::OkStatus();
}

}  // namespace blurlan::bench
