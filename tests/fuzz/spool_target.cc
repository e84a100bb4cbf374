// The input chooses what is spooled, how the file is damaged, and when the agent starts again.
#include <map>

#include "agent/spool/spool.h"
#include "proto/limits.h"
#include "tests/agent/spool/fake_disk.h"
#include "tests/fuzz/targets.h"

namespace blurlan::fuzz {
namespace {

constexpr char kStream[] = "stream";

class SpoolRun {
 public:
  SpoolRun() { header_.set_stream_id(kStream); }

  void Append(unsigned count, std::string_view payload) {
    if (!spool_) Restart();
    std::vector<v1::Record> records(count);
    for (v1::Record& record : records) {
      record.set_seq(next_seq_++);
      record.mutable_event()->set_payload(std::string(payload));
      spooled_[record.seq()] = record.SerializeAsString();
    }
    Require(spool_->Append(header_, records, next_seq_).ok(), "no damage stops the spool from taking more");
    Require(spool_->End(kStream).last_seq == next_seq_ - 1, "the spool ends with what it took last");
    // Writing starts at the last whole frame's end, and the scanner shows where that was.
    auto file = disk_.Open(FileName());
    for (spool::FrameScanner scanner(**file, 0); const auto frame = *scanner.Next();) {
      if (frame->info.first_seq != records[0].seq()) continue;
      frames_.push_back({Content().substr(frame->offset, frame->end - frame->offset), records[0].seq(), count,
                         frame->info.has_header});
      return;
    }
    Require(false, "what was appended is on the disk");
  }

  // The agent is down while its file changes.
  std::string& Damage() {
    spool_.reset();
    return Content();
  }

  // Returns how many records can be sent.
  size_t Restart() {
    spool_.emplace(disk_);
    const std::vector<spool::Spool::Stream> streams = spool_->Streams();
    const SeqSet read = streams.empty() ? SeqSet() : ReadAll();
    Require(streams.empty() || read.ranges() == streams[0].held.ranges(), "all that is held can be read");
    size_t records = 0;
    size_t next_at = std::string::npos;
    for (auto newer = frames_.rbegin(); newer != frames_.rend(); ++newer) {
      const Frame& frame = *newer;
      const size_t at = Content().find(frame.bytes);
      if (at >= next_at) continue;  // Gone, or only a stray copy behind newer frames is left.
      next_at = at;
      if (streams.empty()) {
        Require(!frame.has_header && !spool_->problems().empty(), "only losing every header stops a stream");
      } else {
        Require(read.FirstMissingFrom(frame.first_seq) >= frame.first_seq + frame.records,
                "damage costs only the frames that it touches");
        records += frame.records;
      }
    }
    return records;
  }

 private:
  struct Frame {
    std::string bytes;
    uint64_t first_seq = 0;
    unsigned records = 0;
    bool has_header = false;
  };

  static std::string FileName() { return std::string(kStream) + ".spool"; }
  std::string& Content() { return disk_.files[FileName()].written; }

  SeqSet ReadAll() {
    SeqSet read;
    for (;;) {
      const absl::StatusOr<v1::UploadRequest> batch =
          spool_->Read(kStream, std::max(read.last(), kHeaderSeq) + 1);
      Require(batch.ok() && batch->header().stream_id() == kStream, "a batch has its header");
      if (batch->records().empty()) return read;
      for (const v1::Record& record : batch->records()) {
        Require(record.seq() > read.last(), "seqs rise, as the server demands");
        Require(spooled_[record.seq()] == record.SerializeAsString(), "no record is invented or changed");
        read.Add(record.seq(), record.seq());
      }
    }
  }

  v1::Header header_;
  spool::FakeDisk disk_;
  std::optional<spool::Spool> spool_;
  uint64_t next_seq_ = 2;
  std::map<uint64_t, std::string> spooled_;
  std::vector<Frame> frames_;
};

}  // namespace

size_t Spool(std::string_view bytes) {
  SpoolRun run;
  Choices choices(bytes);
  for (int step = 0; step < 24 && !choices.empty(); ++step) {
    const unsigned action = choices.Byte() % 6;
    const unsigned number = choices.Byte();
    if (action == 0) {
      run.Append(number % 8 + 1, choices.Bytes(number / 8));
      continue;
    }
    std::string& file = run.Damage();
    const size_t at = choices.Take<uint16_t>() % (file.size() + 1);
    if (action == 1) file.resize(at);
    if (action == 2) file.replace(at, number, choices.Bytes(number));
    if (action == 3) file.replace(at, number, number, '\0');
    if (action == 4) file += file.substr(at, number);  // A block that was written twice.
    // Enough to cross the reader's buffer and index, but seldom, as it is slow.
    if (action == 5) file.insert(at, number == 255 && file.size() < 65'000 ? 65'500 : number, 'B');
  }
  return run.Restart();
}

}  // namespace blurlan::fuzz
