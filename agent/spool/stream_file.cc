#include "agent/spool/stream_file.h"

#include <algorithm>

#include "proto/limits.h"
#include "proto/status_macros.h"

namespace blurlan::spool {
namespace {

constexpr uint64_t kIndexStepBytes = 64 << 10;
// No record can be sent without the header, so it is written again now and then.
constexpr uint64_t kFramesPerHeader = 64;

bool Parse(std::string_view body, v1::UploadRequest& request) {
  return request.ParseFromArray(body.data(), static_cast<int>(body.size()));
}

}  // namespace

absl::StatusOr<std::unique_ptr<StreamFile>> StreamFile::Open(std::unique_ptr<File> file) {
  // An agent that was killed may have left a frame unsynced, and only what is synced may be sent.
  RETURN_IF_ERROR(file->Sync());
  std::unique_ptr<StreamFile> stream(new StreamFile(std::move(file)));
  for (FrameScanner scanner(*stream->file_, 0);;) {
    ASSIGN_OR_RETURN(const std::optional<FrameScanner::Frame> frame, scanner.Next());
    if (!frame) return stream;
    if (v1::UploadRequest body; frame->info.has_header && !stream->header_ && Parse(frame->body, body)) {
      stream->header_ = body.header();
    }
    stream->Note(frame->info, frame->offset, frame->end);
  }
}

void StreamFile::Note(const FrameInfo& frame, uint64_t offset, uint64_t end) {
  const uint64_t next_seq = std::max(held_.last(), kHeaderSeq) + 1;
  if (offset > end_ && frame.first_seq > next_seq) damaged_records_ += frame.first_seq - next_seq;
  end_ = end;
  ++frames_;
  // A stray copy of an older frame would hide, in the index, all that lies between the two.
  if (frame.records > 0 && frame.first_seq <= held_.last()) return;
  ring_position_ = frame.ring_position;
  if (frame.records == 0) return;
  held_.Add(frame.first_seq, frame.first_seq + frame.records - 1);
  if (offsets_.size() > 1) {
    const auto newest = std::prev(offsets_.end());
    if (newest->second - std::prev(newest)->second < kIndexStepBytes) offsets_.erase(newest);
  }
  offsets_[frame.first_seq] = offset;
}

absl::Status StreamFile::Append(const v1::Header& header, std::vector<v1::Record> records,
                                uint64_t ring_position) {
  v1::UploadRequest body;
  if (!header_ || frames_ < 2 || frames_ % kFramesPerHeader == 0)
    *body.mutable_header() = header_.value_or(header);
  const FrameInfo info{records.empty() ? 0 : records.front().seq(), static_cast<uint32_t>(records.size()),
                       body.has_header(), ring_position};
  for (v1::Record& record : records) *body.add_records() = std::move(record);
  const std::string frame = EncodeFrame(body, ring_position);
  // At the end of the last whole frame, over what a failed or torn write left there.
  RETURN_IF_ERROR(file_->Write(end_, frame));
  RETURN_IF_ERROR(file_->Sync());
  if (!header_) header_ = header;
  Note(info, end_, end_ + frame.size());
  return absl::OkStatus();
}

absl::StatusOr<v1::UploadRequest> StreamFile::Read(uint64_t first_seq) {
  v1::UploadRequest request;
  if (header_) *request.mutable_header() = *header_;
  if (first_seq > held_.last()) return request;
  const auto after = offsets_.upper_bound(first_seq);
  FrameScanner scanner(*file_, after == offsets_.begin() ? 0 : std::prev(after)->second);
  v1::UploadRequest body;
  for (size_t bytes = 0; bytes < kBatchBytes;) {
    ASSIGN_OR_RETURN(const std::optional<FrameScanner::Frame> frame, scanner.Next());
    if (!frame || frame->end > end_) break;
    if (frame->info.first_seq + frame->info.records <= first_seq || !Parse(frame->body, body)) continue;
    bytes += frame->body.size();
    for (v1::Record& record : *body.mutable_records()) {
      if (record.seq() < first_seq) continue;
      first_seq = record.seq() + 1;  // The server refuses a request whose seqs do not rise.
      *request.add_records() = std::move(record);
    }
  }
  return request;
}

}  // namespace blurlan::spool
