// The input chooses what the real writer adds to the smallest ring, how it is damaged, and when it is read.
#include <cmath>
#include <map>
#include <utility>

#include "agent/ring/reader.h"
#include "agent/ring/writer.h"
#include "proto/text.h"
#include "tests/fuzz/targets.h"
#include "tests/support/process.h"

namespace blurlan::fuzz {
namespace {

constexpr uint32_t kCapacity = ring::kMinCapacityBytes;

bool IsText(const std::string& text) {
  return ValidUtf8(text) == text && text.find('\0') == std::string::npos;
}

class RingRun {
 public:
  explicit RingRun(const std::filesystem::path& folder) {
    std::string error;
    std::error_code failure;
    writer_ = ring::Writer::Create({folder, kCapacity}, &error);
    Require(writer_ != nullptr, "a ring can be made");
    reader_ = ring::Reader::Open(writer_->path(), &error);
    file_ = ring::MappedFile::Open(writer_->path(), failure);
    std::filesystem::remove(writer_->path());
    Require(reader_ && file_, "a new ring opens");
  }

  // Returns where it starts, unless the ring was full.
  std::optional<uint64_t> AddEvent(const std::string& payload) {
    const uint64_t before = written();
    writer_->AddEvent(0, {.id = ++last_id_}, std::as_bytes(std::span(payload)));
    if (written() == before) return std::nullopt;
    const uint64_t begin = written() - ring::RecordBytes(sizeof(ring::EventBody) + payload.size());
    unread_[last_id_] = {payload, begin, written()};
    return begin;
  }

  void FlipUnreadByte(unsigned offset) {
    if (forged_ || written() == position_) return;
    const uint64_t at = position_ + offset % (written() - position_);
    // Each flip differs from the last, so that two do not easily cancel out in a checksum.
    Data(at) ^= static_cast<std::byte>(++flips_ * 37 | 1);
    for (auto& [id, event] : unread_) event.touched |= at >= event.begin && at < event.end;
  }

  // A record of any kind and body, with a sound checksum.
  void Forge(uint16_t kind, std::string body) {
    body.resize(std::max(body.size(), sizeof(ring::EventBody)));
    const auto begin = AddEvent(body.substr(sizeof(ring::EventBody)));
    if (!begin) return;
    forged_ = true;
    ring::FrameHeader frame{.kind = ring::Kind{kind}, .body_bytes = static_cast<uint16_t>(body.size())};
    std::string bytes = std::string(reinterpret_cast<const char*>(&frame), sizeof frame) + body;
    bytes.resize(ring::RecordBytes(body.size()));
    frame.checksum = ring::Checksum(*begin, &bytes[4], bytes.size() - 4);
    std::memcpy(bytes.data(), &frame, sizeof frame);
    for (size_t i = 0; i < bytes.size(); ++i) Data(*begin + i) = static_cast<std::byte>(bytes[i]);
  }

  void OverwriteHeader(unsigned word, uint64_t value) {
    forged_ = true;
    const size_t offset = (offsetof(ring::Header, written) + word * sizeof value) % sizeof(ring::Header);
    std::memcpy(&file_->bytes()[offset], &value, sizeof value);
  }

  void Drain() {
    Require(IsText(reader_->state().status_sentence), "the status is text");
    bool gap = false;
    for (size_t reads = 0;; ++reads) {
      Require(reads <= kCapacity / ring::RecordBytes(0), "reading comes to an end");
      const ring::Batch batch = reader_->Read(position_, 7);
      if (batch.records.empty() && batch.next_position == position_) break;
      for (const ring::Record& record : batch.records) {
        gap |= std::holds_alternative<ring::Gap>(record.body);
        std::visit([&](const auto& body) { Check(body); }, record.body);
      }
      position_ = batch.next_position;
    }
    reader_->Release(position_, reader_->next_seq());
    for (const auto& [id, event] : std::exchange(unread_, {}))
      Require(forged_ || (event.touched && gap), "only a damaged event is lost, and a gap says so");
  }

  ring::Writer& writer() { return *writer_; }
  size_t delivered() const { return delivered_; }

 private:
  struct Written {
    std::string payload;
    uint64_t begin = 0;
    uint64_t end = 0;
    bool touched = false;
  };

  uint64_t written() const {
    return ring::Unseal(reinterpret_cast<ring::Header*>(file_->bytes().data())->written).value_or(0);
  }
  std::byte& Data(uint64_t position) { return file_->bytes()[ring::kHeaderBytes + position % kCapacity]; }

  void Check(const ring::Event& event) {
    const auto known = unread_.extract(event.id);
    Require(forged_ || (known && known.mapped().payload == event.payload), "no event is invented or doubled");
    ++delivered_;
  }
  static void Check(const ring::RaceStart& start) { Require(IsText(start.player), "a name is text"); }
  static void Check(const ring::Sample& sample) {
    for (const ring::RacerSample& racer : sample.racers) {
      const auto [x, y, z] = racer.position.value_or(ring::Position{});
      Require(std::isfinite(x) && std::isfinite(y) && std::isfinite(z), "a position is finite");
    }
  }
  static void Check(const ring::Gap& gap) { Require(!gap.damaged || gap.lost_records > 0, "damage counts"); }
  static void Check(const ring::Lead& lead) {
    size_t bytes = 0;
    for (const std::string& item : lead.items) bytes += 1 + item.size();
    Require(IsText(lead.name) && bytes <= ring::kMaxRecordBytes,
            "a lead has a name of text, and fits a record");
  }
  static void Check(const ring::RaceEnd&) {}

  std::unique_ptr<ring::Writer> writer_;
  std::unique_ptr<ring::Reader> reader_;
  std::unique_ptr<ring::MappedFile> file_;
  std::map<uint32_t, Written> unread_;
  uint64_t position_ = 0;
  uint32_t last_id_ = 0;
  unsigned flips_ = 0;
  size_t delivered_ = 0;
  bool forged_ = false;  // From then on, nothing can tell what the writer wrote.
};

}  // namespace

size_t Ring(std::string_view bytes) {
  static const testing::TempFolder folder;
  RingRun run(folder.path());
  Choices choices(bytes);
  for (int step = 0; step < 64 && !choices.empty(); ++step) {
    const unsigned action = choices.Byte() % 8;
    const unsigned number = choices.Byte();
    if (action == 0) run.AddEvent(std::string(choices.Bytes(number)));
    for (unsigned i = 0; action == 1 && i < number % 32; ++i) run.AddEvent(std::string(3'000 + number, 'x'));
    if (action == 2) run.writer().StartRace(number, choices.Take<ring::RaceStartBody>());
    if (action == 3) run.writer().AddSample(0, std::vector(number % 21, choices.Take<ring::SampleEntry>()));
    if (action == 4) run.Drain();
    if (action == 5) run.FlipUnreadByte(number | choices.Byte() << 8);
    if (action == 6) run.Forge(number % 8, std::string(choices.Bytes(choices.Byte())));
    if (action == 7) {
      const auto value = choices.Take<uint64_t>();
      run.OverwriteHeader(number / 2, number % 2 == 0 ? value : ring::Seal(value));
    }
  }
  run.Drain();
  return run.delivered();
}

}  // namespace blurlan::fuzz
