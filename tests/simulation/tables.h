// The server's database in memory. A copy is a transaction, or a backup.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/reconcile/archive.h"
#include "server/store/intake.h"

namespace blurlan::simulation {

class Tables final : public store::CaptureTables, public reconcile::Archive {
 public:
  absl::StatusOr<Stream> LockStream(store::AgentId agent, const v1::Header& header) override;
  absl::Status ReadRecords(const Stream& stream, uint64_t first_seq, uint64_t last_seq,
                           const std::function<void(const v1::Record&)>& visit) override;
  // It has no key to refuse a batch with, so only the ingest logic keeps a record from being stored twice.
  absl::Status AddBatch(const Stream& stream, std::span<const v1::Record* const> records) override;
  absl::Status PutRanges(const Stream& stream, bool fills_hole) override;
  absl::Status AddConflict(const Stream& stream, store::AgentId agent, const v1::Record& record) override;
  absl::Status AddSilence(const Stream& stream, uint64_t after_seq) override;

  absl::StatusOr<StreamNews> ReadNews(const std::string& stream_id) override;
  absl::Status ReadRecords(const std::string& stream_id, uint64_t first_seq, uint64_t last_seq,
                           const std::function<void(const v1::Record&)>& visit) override;

  // In order of seq.
  std::vector<const v1::Record*> Records(const std::string& stream_id) const;
  std::map<std::string, StreamNews> News() const;

 private:
  struct Row {
    Stream stream;
    StreamNews news;
    std::vector<std::shared_ptr<const std::vector<v1::Record>>> batches;
  };

  std::map<std::string, Row> rows_;
};

struct DerivedTables final : reconcile::Results {
  absl::Status PutOutline(const reconcile::StreamOutline& outline) override;
  absl::Status PutCluster(const reconcile::Cluster& cluster, const std::vector<v1::Match>& matches) override;
  absl::Status RemoveCluster(const std::string& id) override;

  // By id.
  std::vector<v1::Match> Matches() const;

  std::map<std::string, reconcile::StreamOutline> outlines;
  std::map<std::string, std::pair<reconcile::Cluster, std::vector<v1::Match>>> clusters;
};

}  // namespace blurlan::simulation
