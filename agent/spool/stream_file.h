#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "agent/spool/disk.h"
#include "agent/spool/frame.h"
#include "blurlan/v1/ingest.pb.h"
#include "proto/seq_set.h"

namespace blurlan::spool {

// The spooled records of one stream. Damage costs the frames that it touches, which become a hole in `held`.
class StreamFile {
 public:
  static absl::StatusOr<std::unique_ptr<StreamFile>> Open(std::unique_ptr<File> file);

  // Returns once they are on the disk. Their seqs are consecutive and above all that are held.
  // `header` is used unless the file already has one.
  absl::Status Append(const v1::Header& header, std::vector<v1::Record> records, uint64_t ring_position);

  // The header, and about kBatchBytes of records from this seq on; none when there are no more.
  absl::StatusOr<v1::UploadRequest> Read(uint64_t first_seq);

  // Absent in an empty file, or one that has lost every copy.
  const std::optional<v1::Header>& header() const { return header_; }
  const SeqSet& held() const { return held_; }
  uint64_t ring_position() const { return ring_position_; }
  // Those that lay in damage before an intact frame. A torn end is no loss, as the ring still has it.
  uint64_t damaged_records() const { return damaged_records_; }

 private:
  explicit StreamFile(std::unique_ptr<File> file) : file_(std::move(file)) {}
  void Note(const FrameInfo& frame, uint64_t offset, uint64_t end);

  std::unique_ptr<File> file_;
  std::optional<v1::Header> header_;
  SeqSet held_;
  uint64_t ring_position_ = 0;
  uint64_t end_ = 0;
  uint64_t frames_ = 0;
  uint64_t damaged_records_ = 0;
  // Offsets by first seq: of one frame in every 64 kB, and of the newest, which is what is usually asked for.
  std::map<uint64_t, uint64_t> offsets_;
};

}  // namespace blurlan::spool
