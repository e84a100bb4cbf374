// A lead counts only in a race in which it holds up.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

#include "tests/party/memory_server.h"
#include "tests/party/session.h"

namespace blurlan::testing {
namespace {

using ::testing::Contains;

class LeadsTest : public ::testing::Test {
 protected:
  static sim::RaceOptions Options() {
    sim::RaceOptions options = SessionOptions(6, 6);
    options.skills = {100, 70, 70, 40, 20, 0};
    options.photo_finish = {2, 1};
    options.position_lag_ms = 40;
    options.table = sim::Table::kFilled;
    options.table_field_bytes = 1;
    return options;
  }

  void EditLead(int pc, const std::string& name, const std::function<void(v1::Record&)>& edit) {
    for (v1::Record& record : session_.captures[pc].records) {
      if (record.lead().name() == name) edit(record);
    }
  }
  // Makes that PC's table show the two cars in each other's places from then on.
  void SwapInTable(int pc, int car, int other_car, int64_t from_ms = 0) {
    const sim::Instance instance(session_.script, pc);
    EditLead(pc, "results", [&](v1::Record& record) {
      for (std::string& slot : *record.mutable_lead()->mutable_items()) {
        if (slot.size() < 2 || slot[0] == 0 || record.at_ms() < from_ms) continue;
        const int shown = instance.CarOf(slot[1]);
        slot[1] = static_cast<char>(instance.IndexOf(shown == car         ? other_car
                                                     : shown == other_car ? car
                                                                          : shown));
      }
    });
  }
  // The match must be the one that the same captures give without any table.
  void ExpectNoEffect(const std::string& answer) {
    v1::Match with = session_.Match();
    EXPECT_THAT(with.observations(), Contains("results/" + answer));
    for (int pc = 0; pc < 3; ++pc)
      EditLead(pc, "results", [](v1::Record& record) { record.mutable_lead()->clear_items(); });
    v1::Match without = session_.Match();
    EXPECT_EQ(without.place_source(), v1::PLACE_SOURCE_ESTIMATED);
    with.clear_observations();
    without.clear_observations();
    EXPECT_EQ(Dump({with}), Dump({without}));
  }
  std::vector<std::string> LobbyNames() const {
    const v1::Match match = session_.Match();
    std::vector<std::string> names;
    names.reserve(match.racers_size());
    for (int car = 0; car < match.racers_size(); ++car)
      names.push_back(session_.RacerOf(match, car).lobby_name());
    return names;
  }

  Session session_{Options(), 3};
};

TEST_F(LeadsTest, ATableThatHoldsUpSettlesAPhotoFinishEitherWay) {
  for (const bool swapped : {false, true}) {
    for (int pc = 0; pc < 3 && swapped; ++pc) SwapInTable(pc, 1, 2);
    const v1::Match match = session_.Match();
    EXPECT_EQ(match.place_source(), v1::PLACE_SOURCE_GAME);
    EXPECT_EQ(session_.RacerOf(match, 2).place() < session_.RacerOf(match, 1).place(), !swapped);
    EXPECT_EQ(match.flags_size() + match.open_questions_size(), 0);
    EXPECT_THAT(match.observations(), Contains("results/held-8"));
  }
}

TEST_F(LeadsTest, ATableOnWhichOnePcDiffersChangesNothing) {
  SwapInTable(1, 1, 2);
  ExpectNoEffect("disputed");
}

TEST_F(LeadsTest, ATableThatThePositionsContradictChangesNothing) {
  for (int pc = 0; pc < 3; ++pc) SwapInTable(pc, 0, 5);
  ExpectNoEffect("contradicted");
}

TEST_F(LeadsTest, ATableThatReordersFinishersLongAfterTheLineChangesNothing) {
  for (int pc = 0; pc < 3; ++pc) {
    std::vector<v1::Record>& records = session_.captures[pc].records;
    v1::Record later = *std::find_if(records.rbegin(), records.rend(),
                                     [](const v1::Record& r) { return r.lead().name() == "results"; });
    const auto at = records.end() - 30;
    later.set_at_ms(at->at_ms());
    records.insert(at, later);
    session_.captures[pc].Renumber();
    SwapInTable(pc, 1, 2, later.at_ms());
  }
  ExpectNoEffect("contradicted");
}

TEST_F(LeadsTest, ATableThatKeepsTheRaceBeforeUntilTheResultsAreShownHoldsUp) {
  for (Capture& capture : session_.captures) {
    std::vector<v1::Record>& records = capture.records;
    const auto is_table = [](const v1::Record& record) { return record.lead().name() == "results"; };
    v1::Record result = *std::find_if(records.rbegin(), records.rend(), is_table);
    records.erase(std::remove_if(std::ranges::find_if(records, is_table) + 1, records.end(), is_table),
                  records.end());
    result.set_at_ms(records.end()[-20].at_ms());
    records.insert(records.end() - 20, result);
    capture.Renumber();
  }
  const v1::Match match = session_.Match();
  EXPECT_EQ(match.place_source(), v1::PLACE_SOURCE_GAME);
  EXPECT_EQ(session_.Differences(match), "");
}

TEST_F(LeadsTest, ATableThatIsFilledOnTheGridAndNeverChangesSettlesNoDuel) {
  sim::RaceOptions options = SessionOptions(6, 2);
  options.photo_finish = {0, 1};
  options.table = sim::Table::kFilled;
  session_ = Session(options, 2);
  for (Capture& capture : session_.captures) {
    std::vector<v1::Record>& records = capture.records;
    const auto is_table = [](const v1::Record& record) { return record.lead().name() == "results"; };
    const auto first = std::ranges::find_if(records, is_table);
    v1::Record grid = *first;
    first->mutable_lead()->clear_items();
    records.erase(std::remove_if(first + 1, records.end(), is_table), records.end());
    records.insert(records.begin() + 20, std::move(grid));
    capture.Renumber();
  }
  const v1::Match match = session_.Match();
  EXPECT_EQ(match.place_source(), v1::PLACE_SOURCE_ESTIMATED);
  EXPECT_THAT(match.observations(), Contains("results/unproven"));
}

TEST_F(LeadsTest, ATableGivesNoPlaceToACarThatNobodySawToItsEnd) {
  sim::RaceOptions options = Options();
  options.slow_cars = {{0, 50}};
  session_ = Session(options, 3);
  MemoryServer server;
  for (Capture& capture : session_.captures) {
    capture.records.resize(capture.records.size() - 100);
    server.Store(capture);
    server.MarkSilent(capture.header().stream_id());
  }
  server.Advance();
  const v1::Match match = server.Matches().at(0);
  EXPECT_EQ(match.place_source(), v1::PLACE_SOURCE_GAME);
  EXPECT_TRUE(session_.RacerOf(match, 0).place_open());
  EXPECT_TRUE(session_.RacerOf(match, 1).has_place());
}

TEST_F(LeadsTest, AMemberWhoWaitsInTheLobbyNamesNoCar) {
  session_ = Session(SessionOptions(6, 3), 2);
  for (int pc = 0; pc < 2; ++pc) {
    const std::vector<sim::Member> lobby = sim::Instance(session_.script, pc).LobbyAt(0);
    const auto index = static_cast<int>(std::ranges::find(lobby, 2, &sim::Member::car) - lobby.begin());
    EditLead(pc, "member_state",
             [&](v1::Record& record) { record.mutable_lead()->set_items(index, std::string(4, '\0')); });
  }
  EXPECT_EQ(LobbyNames()[2], "");
}

TEST_F(LeadsTest, OnePcAloneCannotSettleARaceThatOthersSaw) {
  for (const int pc : {0, 2}) {
    std::erase_if(session_.captures[pc].records, [](const v1::Record& record) { return record.has_lead(); });
    session_.captures[pc].Renumber();
  }
  ExpectNoEffect("unproven");
}

TEST_F(LeadsTest, ALeadThatNoHookWritesIsCountedAndChangesNothing) {
  int edited = 0;
  for (int pc = 0; pc < 3; ++pc) {
    EditLead(pc, "results", [&](v1::Record& record) {
      record.mutable_lead()->add_items(std::string(300, 'x'));
      ++edited;
    });
  }
  const v1::Match match = session_.Match();
  EXPECT_EQ(match.views(0).bad_records() + match.views(1).bad_records() + match.views(2).bad_records(),
            edited);
  EXPECT_EQ(match.place_source(), v1::PLACE_SOURCE_ESTIMATED);
  EXPECT_EQ(session_.Differences(match), "");
}

TEST_F(LeadsTest, MembersThatFinishWithTheirCarsNameThoseWithoutAnAgent) {
  sim::RaceOptions options = Options();
  options.ai_cars = 1;
  options.photo_finish.reset();
  options.slow_cars = {{3, 90}, {4, 80}, {5, 70}};
  session_ = Session(options, 3);
  EXPECT_THAT(LobbyNames(), ::testing::ElementsAre("", "", "", "Driver 3", "Driver 4", ""));

  for (int pc = 0; pc < 3; ++pc)
    EditLead(pc, "member_state", [](v1::Record& record) { record.mutable_lead()->clear_items(); });
  EXPECT_THAT(LobbyNames(), ::testing::Each(""));
}

TEST_F(LeadsTest, TheLobbysOrderNamesCarsOnlyWhereEnoughPlayersBearItOut) {
  sim::RaceOptions options = Options();
  options.lobby_order = sim::LobbyOrder::kCars;
  for (const int pcs : {2, 3}) {
    session_ = Session(options, pcs);
    for (int pc = 0; pc < pcs; ++pc)
      EditLead(pc, "member_state", [](v1::Record& record) { record.mutable_lead()->clear_items(); });
    EXPECT_EQ(LobbyNames()[5], pcs == 3 ? "Driver 5" : "");
  }
}

TEST_F(LeadsTest, TheOnlyNameLeftIsTheOnlyCarLeftUnlessThePcsDisagreeOrItIsNoText) {
  session_ = Session(SessionOptions(6, 3), 2);
  for (int pc = 0; pc < 2; ++pc)
    EditLead(pc, "member_state", [](v1::Record& record) { record.mutable_lead()->clear_items(); });
  EXPECT_EQ(LobbyNames()[2], "Driver 2");
  const auto rename = [&](int pc, std::u16string_view units) {
    EditLead(pc, "member_name", [&](v1::Record& record) {
      for (std::string& item : *record.mutable_lead()->mutable_items()) {
        if (item.size() < 15 || item[14] < '2') continue;
        item.replace(0, 2 * units.size(), reinterpret_cast<const char*>(units.data()), 2 * units.size());
      }
    });
  };
  rename(0, u"湾岸");
  EXPECT_EQ(LobbyNames()[2], "");
  rename(1, u"湾岸");
  EXPECT_EQ(LobbyNames()[2], "湾岸iver 2");
  for (const std::u16string_view no_text : {u"\xd800x", u"\x1b["}) {
    for (int pc = 0; pc < 2; ++pc) rename(pc, no_text);
    EXPECT_EQ(LobbyNames()[2], "");
  }
}

}  // namespace
}  // namespace blurlan::testing
