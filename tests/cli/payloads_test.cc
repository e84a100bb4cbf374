// From the bytes that three PCs captured to the table of the payload's unexplained fields.
#include <cstring>

#include "tests/cli/desk.h"
#include "tests/server/reconcile/small_race.h"

namespace blurlan::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

struct Fields {
  int8_t at_0x10 = 0;
  int32_t at_0x20 = 0;
  uint8_t at_0x24 = 0;
};

// Car 0 hits car 1. The first PCs see it, each with its own fields and its own padding around them.
void Hit(SmallRace& race, uint32_t serial, sim::Powerup powerup, int health,
         const std::vector<Fields>& seen) {
  const int at_ms = 1000 * serial + 100;
  race.Health(at_ms, 1, health);
  for (int pc = 0; pc < std::ssize(seen); ++pc) {
    v1::Record record = HitRecord(serial, powerup, race.Seat(pc, 0), race.Seat(pc, 1), health);
    char* const payload = record.mutable_event()->mutable_payload()->data();
    std::memset(payload + 0x10, 0x70 + pc, 4);
    std::memset(payload + 0x24, 0x70 + pc, 4);
    std::memcpy(payload + 0x10, &seen[pc].at_0x10, 1);
    std::memcpy(payload + 0x20, &seen[pc].at_0x20, 4);
    std::memcpy(payload + 0x24, &seen[pc].at_0x24, 1);
    race.Add(pc, at_ms, record);
  }
}

class PayloadsTest : public DeskTest {
 protected:
  void SetUp() override {
    SmallRace three(3, 3);
    Hit(three, 6, sim::Powerup::kBolt, 551, {{0, 2, 1}, {0, 2, 1}, {0, 2, 1}});
    Hit(three, 8, sim::Powerup::kBolt, 501, {{0, 0, 1}, {0, 2, 1}, {0, 2, 1}});
    Hit(three, 10, sim::Powerup::kShunt, 401, {{-3, -70'000, 200}, {-3, -70'000, 200}, {-3, -70'000, 200}});
    Hit(three, 12, sim::Powerup::kMine, 301, {{0, 0, 1}, {0, 0, 2}});
    Replay(three.Captures(), {}, 1);

    SmallRace alone(1, 2);
    Hit(alone, 7, sim::Powerup::kBolt, 551, {{0, 2, 1}});
    std::vector<Capture> later = alone.Captures();
    v1::Header& header = *later[0].records[0].mutable_header();
    header.set_stream_id("later");
    header.mutable_started_at()->set_seconds(header.started_at().seconds() + 2 * 86'400);
    Replay(later, {}, 2);
  }

  std::string Summary(Words words) const {
    words.insert(words.begin(), {"payloads", "-f", "csv", "--section", "summary"});
    return After("disputed_at_0x24\n", Run(words));
  }
};

TEST_F(PayloadsTest, CountsEachHitOnceAndSaysWhereWitnessesDiffer) {
  EXPECT_EQ(Run({"payloads", "-f", "csv"}),
            "powerup,powerup_code,damage,shielded,at_0x10,at_0x20,at_0x24,hits\n"
            "Nitro,0,0,false,0,0,0,8\n"
            "Shunt,2,100,false,-3,-70000,200,1\n"
            "Bolt,3,50,false,0,2,1,3\n"
            "Mine,5,100,false,0,0,,1\n");
  EXPECT_EQ(Summary({}), "2,13,8,0,1,1");
  EXPECT_THAT(Run({"payloads"}), AllOf(HasSubstr("+0x24"), HasSubstr("?"), HasSubstr("Differ at +0x20")));

  Rule({"strike", MatchIds().at(1), "12", "--reason", "Invented"});
  EXPECT_EQ(Summary({}), "2,12,7,0,1,0");
}

TEST_F(PayloadsTest, PagesFromTheNewestRaceWithHitsAndTakesFilters) {
  Rule({"result", "--title", "Without hits", "Ada", "Bo"});
  const auto first = Get<v1::PayloadTable>("payloads?pageSize=1");
  EXPECT_EQ(std::pair(first.races(), first.hits()), std::pair(1U, 5U));
  const auto second = Get<v1::PayloadTable>("payloads?pageSize=1&pageToken=" + first.next_page_token());
  EXPECT_EQ(std::pair(second.hits(), second.next_page_token()), std::pair(8U, std::string()));

  EXPECT_EQ(Summary({"--limit", "1"}), "1,5,0,0,0,0");
  EXPECT_THAT(Run({"payloads", "--limit", "1"}), HasSubstr("the newest 1 race with hits; raise --limit"));
  EXPECT_EQ(Summary({"--until", "2026-03-15"}), "1,8,8,0,1,1");
  EXPECT_EQ(Summary({"--until", "2020-01-01"}), "0,0,0,0,0,0");
  EXPECT_THAT(Run({"payloads", "--party", "None"}), Refused("No party"));
  EXPECT_EQ(server_.Get("/api/v1/payloads?pageToken=x").status, 400);
}

TEST_F(PayloadsTest, ALongRaceEndsAPageAndTheCommandJoinsThePages) {
  SmallRace busy(1, 2);
  Hit(busy, 9, sim::Powerup::kBolt, 551, {{0, 2, 1}});
  v1::Record other;
  other.mutable_event()->set_id(12);
  for (int count = 0; count < 100'000; ++count) busy.Add(0, 5'000, other);
  std::vector<Capture> captures = busy.Captures();
  v1::Header& header = *captures[0].records[0].mutable_header();
  header.set_stream_id("busy");
  header.mutable_started_at()->set_seconds(header.started_at().seconds() + 4 * 86'400);
  for (v1::Record& record : captures[0].records) {
    // Or else it would be taken for the same race as the last.
    if (record.event().id() == 4) (*record.mutable_event()->mutable_payload())[0x17] = 1;
  }
  Replay(captures, {}, 3);

  EXPECT_EQ(Get<v1::PayloadTable>("payloads").races(), 1);
  EXPECT_EQ(Summary({}), "3,18,8,0,1,1");
  EXPECT_THAT(Run({"payloads", "-f", "csv"}), HasSubstr("Bolt,3,50,false,0,2,1,4\n"));
}

}  // namespace
}  // namespace blurlan::testing
