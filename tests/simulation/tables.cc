#include "tests/simulation/tables.h"

#include <algorithm>

#include "proto/limits.h"
#include "tests/simulation/fate.h"

namespace blurlan::simulation {

absl::StatusOr<Tables::Stream> Tables::LockStream(store::AgentId agent, const v1::Header& header) {
  const auto [entry, is_new] = rows_.try_emplace(header.stream_id());
  Row& row = entry->second;
  if (is_new) {
    row.stream = {.owner = agent, .header = header};
    row.stream.stored.Add(kHeaderSeq, kHeaderSeq);
    row.news = {.header = header, .revision = 1, .last_seq = kHeaderSeq};
  }
  return row.stream;
}

absl::Status Tables::ReadRecords(const Stream& stream, uint64_t first_seq, uint64_t last_seq,
                                 const std::function<void(const v1::Record&)>& visit) {
  return ReadRecords(stream.header.stream_id(), first_seq, last_seq, visit);
}

absl::Status Tables::AddBatch(const Stream& stream, std::span<const v1::Record* const> records) {
  auto batch = std::make_shared<std::vector<v1::Record>>();
  for (const v1::Record* record : records) batch->push_back(*record);
  rows_.at(stream.header.stream_id()).batches.push_back(std::move(batch));
  return absl::OkStatus();
}

absl::Status Tables::PutRanges(const Stream& stream, bool fills_hole) {
  Row& row = rows_.at(stream.header.stream_id());
  row.stream.stored = stream.stored;
  row.news.last_seq = stream.stored.last();
  ++row.news.revision;
  if (fills_hole) row.news.hole_filled_revision = row.news.revision;
  return absl::OkStatus();
}

absl::Status Tables::AddConflict(const Stream& /*stream*/, store::AgentId /*agent*/,
                                 const v1::Record& record) {
  throw Violation("the server found a conflict at seq " + std::to_string(record.seq()));
}

absl::Status Tables::AddSilence(const Stream& stream, uint64_t after_seq) {
  StreamNews& news = rows_.at(stream.header.stream_id()).news;
  if (after_seq > news.silent_after_seq) {
    news.silent_after_seq = after_seq;
    ++news.revision;
  }
  return absl::OkStatus();
}

absl::StatusOr<Tables::StreamNews> Tables::ReadNews(const std::string& stream_id) {
  return rows_.at(stream_id).news;
}

absl::Status Tables::ReadRecords(const std::string& stream_id, uint64_t first_seq, uint64_t last_seq,
                                 const std::function<void(const v1::Record&)>& visit) {
  for (const v1::Record* record : Records(stream_id)) {
    if (record->seq() >= first_seq && record->seq() <= last_seq) visit(*record);
  }
  return absl::OkStatus();
}

std::vector<const v1::Record*> Tables::Records(const std::string& stream_id) const {
  std::vector<const v1::Record*> records;
  const auto row = rows_.find(stream_id);
  if (row == rows_.end()) return records;
  for (const auto& batch : row->second.batches) {
    for (const v1::Record& record : *batch) records.push_back(&record);
  }
  std::ranges::sort(records, {}, &v1::Record::seq);
  return records;
}

std::map<std::string, Tables::StreamNews> Tables::News() const {
  std::map<std::string, StreamNews> news;
  for (const auto& [id, row] : rows_) news[id] = row.news;
  return news;
}

absl::Status DerivedTables::PutOutline(const reconcile::StreamOutline& outline) {
  outlines[outline.stream_id()] = outline;
  return absl::OkStatus();
}

absl::Status DerivedTables::PutCluster(const reconcile::Cluster& cluster,
                                       const std::vector<v1::Match>& matches) {
  Require(clusters.try_emplace(cluster.id(), cluster, matches).second, "a match was written twice");
  return absl::OkStatus();
}

absl::Status DerivedTables::RemoveCluster(const std::string& id) {
  clusters.erase(id);
  return absl::OkStatus();
}

std::vector<v1::Match> DerivedTables::Matches() const {
  std::vector<v1::Match> matches;
  for (const auto& [id, cluster] : clusters) {
    matches.insert(matches.end(), cluster.second.begin(), cluster.second.end());
  }
  std::ranges::sort(matches, {}, &v1::Match::id);
  return matches;
}

}  // namespace blurlan::simulation
