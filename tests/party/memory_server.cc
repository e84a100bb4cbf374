#include "tests/party/memory_server.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace blurlan::testing {

MemoryServer::MemoryServer(size_t cache_bytes)
    : cache_bytes_(cache_bytes), reconciler_(std::make_unique<reconcile::Reconciler>(cache_bytes)) {}

void MemoryServer::Store(const v1::Header& header, std::span<const v1::Record> records) {
  Stream& stream = streams_[header.stream_id()];
  stream.news.header = header;
  ++stream.news.revision;
  for (const v1::Record& record : records) {
    if (record.has_header() || !stream.records.emplace(record.seq(), record).second) continue;
    if (record.seq() < stream.news.last_seq) stream.news.hole_filled_revision = stream.news.revision;
    stream.news.last_seq = std::max(stream.news.last_seq, record.seq());
  }
  grown_.insert(header.stream_id());
}

void MemoryServer::MarkSilent(const std::string& stream_id) {
  StreamNews& news = streams_.at(stream_id).news;
  news.silent_after_seq = news.last_seq;
  ++news.revision;
  grown_.insert(stream_id);
}

void MemoryServer::Direct(reconcile::Directions directions, const std::vector<reconcile::ViewKey>& named) {
  directions_ = std::move(directions);
  reconciler_->Direct(directions_);
  reopened_.insert(reopened_.end(), named.begin(), named.end());
}

void MemoryServer::Advance() {
  for (const reconcile::ViewKey& view : std::exchange(reopened_, {})) reconciler_->Reopen(view);
  const absl::Status status = reconciler_->Advance(*this, std::exchange(grown_, {}), *this);
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

void MemoryServer::Restart() {
  reconciler_ = std::make_unique<reconcile::Reconciler>(cache_bytes_);
  reconciler_->Direct(directions_);
  for (const auto& entry : outlines_) reconciler_->Restore(entry.second);
  for (const auto& entry : clusters_) reconciler_->Restore(entry.second.first);
}

void MemoryServer::Rebuild() {
  outlines_.clear();
  clusters_.clear();
  Restart();
  for (const auto& entry : streams_) grown_.insert(entry.first);
  Advance();
}

std::vector<v1::Match> MemoryServer::Matches() const {
  std::vector<v1::Match> matches;
  for (const auto& entry : clusters_) {
    matches.insert(matches.end(), entry.second.second.begin(), entry.second.second.end());
  }
  std::sort(matches.begin(), matches.end(), [](const auto& a, const auto& b) { return a.id() < b.id(); });
  return matches;
}

absl::StatusOr<reconcile::Archive::StreamNews> MemoryServer::ReadNews(const std::string& stream_id) {
  return streams_.at(stream_id).news;
}

absl::Status MemoryServer::ReadRecords(const std::string& stream_id, uint64_t first_seq, uint64_t last_seq,
                                       const std::function<void(const v1::Record&)>& visit) {
  const auto& records = streams_.at(stream_id).records;
  for (auto entry = records.lower_bound(first_seq); entry != records.end() && entry->first <= last_seq;
       ++entry) {
    ++records_read_;
    visit(entry->second);
  }
  return absl::OkStatus();
}

absl::Status MemoryServer::PutOutline(const reconcile::StreamOutline& outline) {
  outlines_[outline.stream_id()] = outline;
  return absl::OkStatus();
}

absl::Status MemoryServer::PutCluster(const reconcile::Cluster& cluster,
                                      const std::vector<v1::Match>& matches) {
  const bool is_new = clusters_.emplace(cluster.id(), std::pair(cluster, matches)).second;
  return is_new ? absl::OkStatus() : absl::AlreadyExistsError(cluster.id());
}

absl::Status MemoryServer::RemoveCluster(const std::string& id) {
  clusters_.erase(id);
  return absl::OkStatus();
}

std::vector<v1::Match> Reconcile(const std::vector<Capture>& captures,
                                 const reconcile::Directions& directions) {
  MemoryServer server;
  server.Direct(directions, {});
  for (const Capture& capture : captures) server.Store(capture);
  server.Advance();
  return server.Matches();
}

std::string Dump(const std::vector<v1::Match>& matches) {
  std::string text;
  for (const v1::Match& match : matches) text += match.ShortDebugString() + "\n";
  return text;
}

}  // namespace blurlan::testing
