#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "agent/spool/spool.h"
#include "tests/agent/spool/fake_disk.h"

namespace blurlan::spool {

inline v1::Header Header(const std::string& id) {
  v1::Header header;
  header.set_stream_id(id);
  return header;
}

// One frame for each record.
inline absl::Status Append(Spool& spool, const std::string& id, uint64_t first, uint64_t last,
                           size_t bytes = 10) {
  absl::Status status;
  for (uint64_t seq = first; seq <= last && status.ok(); ++seq) {
    v1::Record record;
    record.set_seq(seq);
    record.mutable_event()->set_payload(std::string(bytes, 'x'));
    status = spool.Append(Header(id), {record}, seq * 100);
  }
  return status;
}

inline std::vector<v1::Record> Records(Spool& spool, const std::string& id) {
  std::vector<v1::Record> records;
  for (;;) {
    const auto batch = spool.Read(id, records.empty() ? 2 : records.back().seq() + 1);
    if (!batch.ok() || batch->records().empty()) return records;
    records.insert(records.end(), batch->records().begin(), batch->records().end());
  }
}

inline std::vector<uint64_t> Seqs(Spool&& spool, const std::string& id = "s") {
  std::vector<uint64_t> seqs;
  for (const v1::Record& record : Records(spool, id)) seqs.push_back(record.seq());
  return seqs;
}

class SpoolTest : public ::testing::Test {
 protected:
  void Fill(uint64_t first, uint64_t last, size_t bytes = 10) {
    Spool spool(disk_);
    ASSERT_TRUE(Append(spool, "s", first, last, bytes).ok());
  }
  std::string& bytes() { return disk_.files["s.spool"].written; }

  FakeDisk disk_;
};

}  // namespace blurlan::spool
