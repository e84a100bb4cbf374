#include <gmock/gmock.h>

#include "tests/agent/capture/capture_fixture.h"

namespace blurlan::capture {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Items = std::vector<std::string>;

class LeadsTest : public CaptureFixture {
 protected:
  static constexpr uint32_t kTable = 0x12260a8 + 0x10c8;
  static constexpr uint32_t kWord = 0x6000000;
  static constexpr char kWordLead[] = "lead.word = bytes[0x6000000, 4]";

  static std::string Word(uint32_t value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }
  void PutBytes(uint32_t address, const std::string& bytes) {
    for (const char byte : bytes) game_.Put(address++, byte);
  }
  std::vector<Items> Values(const std::string& name) const { return testing::Values(Records(), name); }

  // The word is another one every 20 ms.
  void PlayRubbish(int64_t ms) {
    for (int64_t played = 0; played < ms; played += 20) {
      game_.Put(kWord, static_cast<uint32_t>(now_ms_));
      Play(20);
    }
  }
};

TEST_F(LeadsTest, TheBuiltInOnesReadTheDocumentedAddresses) {
  ASSERT_TRUE(Open());
  PutBytes(kTable, "slot one");
  PutBytes(kTable + 2 * 0xd4, "slot 3..");
  game_.Put(0x12260a8, 0x7000000);
  PutBytes(0x7000000 + 0x10c8 + 19 * 0xd4, "the last");
  game_.Put(0x11b4530, 0x7100000);
  game_.Put(0x7100000 + 0x14, 2);
  game_.Put(0x7100000 + 0x18, 0x7200000);
  for (const uint32_t n : {0, 1}) {
    const uint32_t member = 0x7200000 + 0x1000 * n;
    game_.Put(member + 0x4, n == 0 ? member + 0x1000 : 0);
    PutBytes(member + 0x58, std::string(32, "ab"[n]));
    game_.Put(member + 0xe8, 16 + n);
    PutBytes(member + 0x11c, {"xy"[n]});
    PutBytes(member + 0x150, std::string(12, "mn"[n]));
  }
  game_.Put(0x10e6b60, 0x7300000);
  game_.Put<uint8_t>(0x7300000 + 0x4, 28);
  game_.Put(FakeGame::Car(0) + 0x2a8, 0xdead0000);
  for (const uint32_t car : {1, 3}) game_.Put(FakeGame::Car(car) + 0x2a8, 0x7400000);
  PutBytes(0x7400000, std::string(32, 'c'));
  game_.StartRace(3);
  Play(3000);

  Items pointed(20);
  pointed[19] = "the last";
  EXPECT_THAT(Values("results"), ElementsAre(Items{"slot one", "", "slot 3.."}));
  EXPECT_THAT(Values("results_pointed"), ElementsAre(pointed));
  EXPECT_THAT(Values("member_name"), ElementsAre(Items{std::string(32, 'a'), std::string(32, 'b')}));
  EXPECT_THAT(Values("member_state"), ElementsAre(Items{Word(16), Word(17)}));
  EXPECT_THAT(Values("member_slot"), ElementsAre(Items{"x", "y"}));
  EXPECT_THAT(Values("member_mods"), ElementsAre(Items{std::string(12, 'm'), std::string(12, 'n')}));
  EXPECT_THAT(Values("member_count"), ElementsAre(Items{Word(2)}));
  EXPECT_THAT(Values("car_model"), ElementsAre(Items{"", std::string(32, 'c')}));
  EXPECT_THAT(Values("mode"), ElementsAre(Items{"\x1c"}));
  EXPECT_EQ(testing::All<ring::Lead>(Records()).size(), 9);
}

TEST_F(LeadsTest, FollowEachStartAndNeverLieOutsideARace) {
  ASSERT_TRUE(Open());
  Play(400);
  game_.StartRace(3);
  Play(400);
  game_.StartRace(2);
  Play(400);
  game_.EndRace();
  PutBytes(kTable, "too late");
  Play(2000);

  std::string outline;
  for (const ring::Record& record : Records()) outline += "(se)?L"[record.body.index()];
  std::erase(outline, 's');
  EXPECT_EQ(outline, "(LLLLLLLLL)(LLLLLLLLL)");
  EXPECT_THAT(Values("results"), ElementsAre(IsEmpty(), IsEmpty()));
}

TEST_F(LeadsTest, AChangeIsWrittenWithinAFifthOfASecond) {
  ASSERT_TRUE(Open(kWordLead));
  game_.StartRace(2);
  for (const uint32_t value : {1, 1, 2, 3, 3, 1}) {
    game_.Put(kWord, value);
    Play(200);
  }
  game_.Unmap(kWord, 1);
  Play(200);
  EXPECT_THAT(Values("word"),
              ElementsAre(Items{Word(1)}, Items{Word(2)}, Items{Word(3)}, Items{Word(1)}, IsEmpty()));
}

TEST_F(LeadsTest, RubbishIsSlowedToOnceASecondAndItsLastValueIsKept) {
  ASSERT_TRUE(Open(kWordLead));
  game_.StartRace(2);
  PlayRubbish(60'100);
  EXPECT_EQ(Values("word").size(), 65);
  game_.Put(kWord, 7);
  Play(1000);
  game_.EndRace();
  Watch();
  EXPECT_EQ(Values("word").back(), Items{Word(7)});
  EXPECT_EQ(testing::All<ring::Sample>(Records()).size(), 306);
}

TEST_F(LeadsTest, ALeadThatFaultsIsTriedOnceASecond) {
  ASSERT_TRUE(Open(kWordLead));
  game_.StartRace(2);
  Play(100);
  game_.Put(kWord, 5);
  Play(900);
  EXPECT_THAT(Values("word"), ElementsAre(IsEmpty()));
  Play(20);
  EXPECT_THAT(Values("word"), ElementsAre(IsEmpty(), Items{Word(5)}));
}

TEST_F(LeadsTest, ARaceThatFlickersDoesNotFloodTheRing) {
  ASSERT_TRUE(Open());
  for (int tick = 0; tick < 500; ++tick) {
    game_.StartRace(2 + tick / 2 % 2);
    Play(20);
  }
  EXPECT_EQ(testing::All<ring::RaceStart>(Records()).size(), 250);
  EXPECT_LE(Values("mode").size(), 50);
}

TEST_F(LeadsTest, GiveWayToSamplesInAFullRingAndComeBackWithRoom) {
  host_.ring_bytes = 64 << 10;
  ASSERT_TRUE(Open(kWordLead));
  game_.StartRace(2);
  while (reader_->Read(0, SIZE_MAX).next_position < (52 << 10)) PlayRubbish(5000);
  EXPECT_EQ(reader_->state().drops.total(), 0);
  const std::vector<Items> values = Values("word");
  EXPECT_THAT(values.back(), IsEmpty());
  EXPECT_EQ(std::count(values.begin(), values.end(), Items()), 1);

  const uint64_t position = reader_->Read(0, SIZE_MAX).next_position;
  reader_->Release(position, 2);
  game_.Put(kWord, 9);
  Play(2000);
  EXPECT_THAT(testing::Values(reader_->Read(position).records, "word"), ElementsAre(Items{Word(9)}));
}

TEST_F(LeadsTest, AreNotReadInsideASend) {
  ASSERT_TRUE(Open());
  game_.StartRace(2);
  Watch();
  for (; now_ms_ < 7000; now_ms_ += 20) {
    Hit(1);
    Send(1, 1, 0);
  }
  EXPECT_THAT(testing::All<ring::Lead>(Records()), IsEmpty());
  const int lookups = lookups_;
  Watch();
  EXPECT_EQ(testing::All<ring::Lead>(Records()).size(), 9);
  EXPECT_EQ(lookups_, lookups);
}

}  // namespace
}  // namespace blurlan::capture
