// From the ring to the spool.
#include "agent/drain/ring_drain.h"
#include "agent/ring/writer.h"
#include "tests/agent/spool/spool_fixture.h"
#include "tests/support/process.h"

namespace blurlan::spool {
namespace {

using ::testing::ElementsAre;

class DrainTest : public SpoolTest {
 protected:
  // As a newly started agent would.
  absl::Status Drain(const v1::ClockOffset* offset = nullptr) {
    Spool spool(disk_);
    drain::RingDrain drain(ring::Reader::Open(game_->path(), &error_), spool,
                           {.machine = "PC", .player = "Ada"});
    const absl::Status status = drain.Step().status();
    absl::Status noted = offset != nullptr ? drain.NoteClockOffset(*offset) : status;
    spooled_ = Records(spool, drain.stream_id());
    return noted;
  }
  void Race(int64_t at_ms) {
    game_->StartRace(at_ms, {.racer_count = 1});
    game_->EndRace(at_ms + 1);
  }
  std::vector<std::pair<uint64_t, int64_t>> SeqsAndTimes() const {
    std::vector<std::pair<uint64_t, int64_t>> pairs;
    pairs.reserve(spooled_.size());
    for (const v1::Record& record : spooled_) pairs.emplace_back(record.seq(), record.at_ms());
    return pairs;
  }

  testing::TempFolder folder_;
  std::string error_;
  const std::unique_ptr<ring::Writer> game_ = ring::Writer::Create(
      {.folder = folder_.path(), .capacity_bytes = 0, .start_unix_ms = 1'000'000}, &error_);
  std::vector<v1::Record> spooled_;
};

TEST_F(DrainTest, ACrashBeforeTheReleaseDoublesNothing) {
  Race(10);
  ASSERT_TRUE(Drain().ok());
  ring::Reader::Open(game_->path(), &error_)->Release(0, 1);
  Race(20);
  ASSERT_TRUE(Drain().ok());
  EXPECT_THAT(SeqsAndTimes(),
              ElementsAre(std::pair(2, 10), std::pair(3, 11), std::pair(4, 20), std::pair(5, 21)));
  EXPECT_EQ(spooled_[0].race_start().player(), "Ada");
}

TEST_F(DrainTest, ALeadKeepsItsNameAndItsEmptyItems) {
  game_->StartRace(10, {.racer_count = 1});
  const std::array<uint8_t, 6> items = {2, 0xff, 0, 0, 1, 'z'};
  ASSERT_TRUE(game_->AddLead(30, "results", std::as_bytes(std::span(items))));
  ASSERT_TRUE(Drain().ok());
  EXPECT_THAT(SeqsAndTimes(), ElementsAre(std::pair(2, 10), std::pair(3, 30)));
  EXPECT_EQ(spooled_[1].lead().name(), "results");
  EXPECT_THAT(spooled_[1].lead().items(), ElementsAre(std::string("\xff\0", 2), "", "z"));
}

TEST_F(DrainTest, AWipedSpoolReusesNoNumber) {
  Race(10);
  ASSERT_TRUE(Drain().ok());
  disk_.files.clear();
  Race(20);
  ASSERT_TRUE(Drain().ok());
  EXPECT_THAT(SeqsAndTimes(), ElementsAre(std::pair(4, 20), std::pair(5, 21)));
}

TEST_F(DrainTest, ACursorAheadOfTheDataReusesNoNumber) {
  Race(10);
  ASSERT_TRUE(Drain().ok());
  const auto before = disk_.files;
  Race(20);
  ASSERT_TRUE(Drain().ok());
  disk_.files = before;
  Race(30);
  ASSERT_TRUE(Drain().ok());
  EXPECT_THAT(SeqsAndTimes(),
              ElementsAre(std::pair(2, 10), std::pair(3, 11), std::pair(6, 30), std::pair(7, 31)));
}

TEST_F(DrainTest, ASpoolThatCannotBeOpenedAtTheStartIsNotTakenForAnEmptyOne) {
  Race(10);
  const v1::ClockOffset offset;
  ASSERT_TRUE(Drain(&offset).ok());
  ring::Reader::Open(game_->path(), &error_)->Release(0, 1);
  Race(20);
  disk_.locked = true;
  Spool spool(disk_);
  drain::RingDrain drain(ring::Reader::Open(game_->path(), &error_), spool, {});
  ASSERT_FALSE(drain.Step().ok());
  disk_.locked = false;
  ASSERT_TRUE(drain.Step().ok());
  spooled_ = Records(spool, drain.stream_id());
  EXPECT_THAT(SeqsAndTimes(), ElementsAre(std::pair(2, 10), std::pair(3, 11), std::pair(4, 0),
                                          std::pair(5, 20), std::pair(6, 21)));
}

TEST_F(DrainTest, DropsThatTheGameNeverReportedAreCountedOnce) {
  game_->CountLoss(ring::Writer::Loss::kRingFull);
  Race(10);
  for (int drop = 0; drop < 5; ++drop) game_->CountLoss(ring::Writer::Loss::kRingFull);
  game_->MarkClosed();
  for (int start = 0; start < 3; ++start) ASSERT_TRUE(Drain().ok());
  ASSERT_EQ(spooled_.size(), 4);
  EXPECT_EQ(spooled_.back().ShortDebugString(), "seq: 5 at_ms: 11 gap { lost_records: 5 }");
}

TEST_F(DrainTest, RecordsWaitInTheRingWhileTheDiskIsFull) {
  Race(10);
  disk_.capacity_bytes = 5;
  ASSERT_FALSE(Drain().ok());
  disk_.capacity_bytes = 1'000;
  ASSERT_TRUE(Drain().ok());
  EXPECT_THAT(SeqsAndTimes(), ElementsAre(std::pair(2, 10), std::pair(3, 11)));
}

TEST_F(DrainTest, TheOffsetAllowsForAClockThatWasSetSinceTheStreamStarted) {
  Race(10);
  game_->Beat(50, 1'060'000);
  v1::ClockOffset offset;
  offset.set_offset_ms(300);
  ASSERT_TRUE(Drain(&offset).ok());
  EXPECT_EQ(spooled_.back().ShortDebugString(), "seq: 4 at_ms: 50 clock_offset { offset_ms: 60300 }");
}

}  // namespace
}  // namespace blurlan::spool
