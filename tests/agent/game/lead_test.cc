#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "agent/game/profile.h"
#include "tests/agent/game/fake_game.h"

namespace blurlan::game {
namespace {

std::map<std::string, Lead> LeadsOf(const std::string& text) {
  std::string error;
  const std::optional<Profile> profile = ParseProfile(text, "my.profile", &error);
  EXPECT_EQ(error, "");
  std::map<std::string, Lead> leads;
  for (const Lead& lead : profile.value_or(Profile()).leads) leads[lead.name] = lead;
  return leads;
}

std::string RefusalOfLeads(const std::string& text) {
  std::string error;
  EXPECT_FALSE(ParseProfile(text, "my.profile", &error));
  return error;
}

TEST(LeadKey, AddsReplacesAndRemoves) {
  const auto leads = LeadsOf(
      "Lead.Laps_2 = bytes[race + 4 * i, 2], count racers\n"
      "lead.results = bytes[0x1300000, 255], count 4\n"
      "lead.car_model = none\n"
      "lead.never_there = none");
  EXPECT_EQ(leads.size(), 9);
  EXPECT_FALSE(leads.contains("car_model"));
  EXPECT_EQ(leads.at("laps_2").address.Address(testing::FakeMemory(), {0x1000, 3}), 0x100c);
  EXPECT_EQ(leads.at("laps_2").count, std::nullopt);
  EXPECT_EQ(leads.at("results").item_bytes, 255);
  EXPECT_EQ(leads.at("results").count, 4);
  EXPECT_EQ(leads.at("mode").count, 1);
}

TEST(LeadKey, AProfileFromBeforeTheLeadsLosesOnlyThoseThatItsNamesBreak) {
  EXPECT_FALSE(LeadsOf("let car = [racer + 0x10]").contains("car_model"));
  EXPECT_EQ(LeadsOf("let car = [racer + 0x10]").size(), 8);
  EXPECT_EQ(LeadsOf("let lobby = 0x1300000\nplayer.lobby_name = utf16[lobby, 16]").size(), 5);
}

TEST(LeadKey, TheModeFollowsRaceMode) {
  const testing::FakeMemory memory;
  EXPECT_EQ(LeadsOf("race.mode = u32[0x1300000 + 8]").at("mode").address.Address(memory, {}), 0x1300008);
  EXPECT_FALSE(LeadsOf("race.mode = none").contains("mode"));
  EXPECT_FALSE(LeadsOf("race.mode = u8[0x1300000] + 1").contains("mode"));
  EXPECT_EQ(LeadsOf("race.mode = none\nlead.mode = bytes[0x20000, 1]").at("mode").address.Address(memory, {}),
            0x20000);
}

TEST(LeadKey, EachFaultIsOneSentence) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"lead.a = 0x1300000", "\"0x1300000\" is out of place; put bytes[address, size] there."},
      {"lead.a = bytes[race, 0]", "0 is out of range in lead.a; use 1 to 255."},
      {"lead.a = bytes[race, 4], count 65", "65 is out of range in lead.a; use 1 to 64."},
      {"lead.a = bytes[race, 4], count cars", "\"cars\" is out of place; put a number or racers there."},
      {"lead.a = bytes[race, 52], count racers",
       "lead.a takes 1040 bytes; keep its size times its count within 1024."},
      {"lead.a = bytes[racer, 4]", "\"racer\" has no value in lead.a; work the address out without it."},
      {"lead.a = bytes[lobby(i) + lobby(0), 1], count 64",
       "\"lead.a\" makes too much work to run inside the game; simplify it, or lower its count."},
      {"lead.a.b = bytes[race, 4]",
       "\"a.b\" cannot name a lead; use up to 32 letters, digits and _, and start with a letter."}};
  for (const auto& [text, sentence] : faults)
    EXPECT_EQ(RefusalOfLeads(text), "my.profile, line 1: " + sentence);

  std::string many;
  for (int n = 0; n < 16; ++n) many += "lead.a" + std::to_string(n) + " = bytes[race, 1]\n";
  EXPECT_EQ(LeadsOf(many).size(), 25);
  EXPECT_EQ(RefusalOfLeads(many + "lead.b = bytes[race, 1]"),
            "my.profile, line 17: the profile has more than 16 leads of its own; remove one.");
}

}  // namespace
}  // namespace blurlan::game
