// Three hooked stand-ins race to a leaderboard with the shipped profile, whatever the results table holds.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "agent/ring/folder.h"
#include "agent/sim/flags.h"
#include "tests/e2e/api.h"
#include "tests/party/memory_server.h"
#include "tests/wine/wine.h"

namespace blurlan::testing {
namespace {

class ResultsTableTest : public ::testing::Test {
 protected:
  static constexpr int kPcs = 3;
  // Cars 1 and 2 cross the line 20 ms apart, which is less than other PCs' cars are shown late.
  static constexpr sim::PhotoFinish kPhoto = {2, 1};

  // The race takes about 55 s, and every other gap is over a second.
  static sim::RaceOptions Options(sim::Table table) {
    return {.seed = 6,
            .cars = 6,
            .laps = 3,
            .route_seed = 11,
            .length_m = 700,
            .cool_down_ms = 4000,
            .pickups_per_minute = 10,
            .collisions_per_minute = 3,
            .skills = {100, 70, 70, 40, 20, 0},
            .winner_screen_ms = 1000,
            .results_ms = 2000,
            .timers = true,
            .photo_finish = kPhoto,
            .position_lag_ms = 40,
            .ai_cars = 3,
            .table = table};
  }

  // Leaves the finished match in match_, and its racers in by_car_.
  void RaceToTheEnd(sim::Table table) {
    const sim::Script& script = script_.emplace(sim::MakeScript(Options(table)));
    const Wine wine;
    const GameFolder game(wine);
    game.Install("blurlan_hook.dll", "dinput8.dll");
    std::vector<std::unique_ptr<Process>> agents;
    std::vector<std::unique_ptr<Process>> games;
    std::map<std::string, sim::Instance> instances;
    for (int pc = 0; pc < kPcs; ++pc) {
      const std::string machine = "pc-" + std::to_string(pc);
      const std::filesystem::path rings = game / ("rings-" + machine);
      std::vector<std::string> flags = sim::RaceFlags(script.options);
      flags.insert(flags.end(), {"--car", std::to_string(pc), "--hold", WindowsPath(game / "go")});
      for (const std::string& name : names_) flags.insert(flags.end(), {"--player", name});
      games.push_back(std::make_unique<Process>(
          game.Run({flags, "dinput8=n,b", {"BLURLAN_RINGS=" + WindowsPath(rings)}})));
      ASSERT_TRUE(Says(*games[pc], "holding")) << games[pc]->Output();
      ASSERT_TRUE(Eventually([&] { return !ring::ListRings(rings).empty(); }));
      instances.emplace(ring::ListRings(rings)[0].stem(), sim::Instance(script, pc));
      agents.push_back(
          std::make_unique<Process>(server_.Agent({"--rings", rings, "--machine", machine}, machine)));
    }
    WriteFile(game / "go", "");
    for (const auto& process : games) ASSERT_EQ(process->Wait(300), 0) << process->Output();

    std::vector<v1::Match> matches;
    ASSERT_TRUE(Eventually([&] {
      matches = Matches(server_.http_port());
      return matches.size() == 1 && matches[0].state() == v1::MATCH_STATE_FINISHED &&
             matches[0].views_size() == kPcs && std::ranges::none_of(matches[0].views(), &v1::View::running);
    })) << Dump(matches);
    match_ = matches[0];
    for (const v1::Racer& racer : match_.racers()) {
      ASSERT_EQ(racer.seats_size(), kPcs) << racer.DebugString();
      const v1::Seat& seat = racer.seats(0);
      by_car_[instances.at(seat.stream_id()).CarOf(static_cast<int>(seat.index()))] = racer;
    }
    ASSERT_EQ(by_car_.size(), 6);
  }

  int TruePlace(int car) const { return script_.value().cars[car].place.value(); }

  // The three players, in the order of the match's places.
  void ExpectTheLeaderboard() const {
    std::map<uint32_t, std::string> by_place;
    for (int car = 0; car < kPcs; ++car) by_place[by_car_.at(car).place()] = names_[car];
    std::vector<std::string> expected;
    expected.reserve(by_place.size());
    for (const auto& [place, name] : by_place) expected.push_back(name);
    std::vector<std::string> listed;
    Eventually([&] {
      const auto board = GetJson<v1::Leaderboard>(server_.http_port(), "/api/v1/leaderboard");
      listed.clear();
      for (const v1::LeaderboardRow& row : board.rows()) listed.push_back(row.name());
      return listed == expected;
    });
    EXPECT_EQ(listed, expected);
  }

  void ExpectTheEstimates() const {
    EXPECT_EQ(match_.place_source(), v1::PLACE_SOURCE_ESTIMATED);
    for (const auto& [car, racer] : by_car_) {
      const bool close = car == kPhoto.first || car == kPhoto.second;
      EXPECT_EQ(racer.photo_finish(), close) << car;
      if (!close) {
        EXPECT_EQ(racer.place(), TruePlace(car)) << car;
      }
    }
    EXPECT_THAT((std::array{by_car_.at(kPhoto.first).place(), by_car_.at(kPhoto.second).place()}),
                ::testing::UnorderedElementsAre(TruePlace(kPhoto.first), TruePlace(kPhoto.second)));
    ExpectTheLeaderboard();
  }

  const std::vector<std::string> names_ = {"Ada", "Zoë 湾岸", "Grace"};
  Server server_;
  std::optional<sim::Script> script_;
  v1::Match match_;
  std::map<int, v1::Racer> by_car_;
};

TEST_F(ResultsTableTest, FilledItGivesTheGamesPlacesEvenInAPhotoFinish) {
  ASSERT_NO_FATAL_FAILURE(RaceToTheEnd(sim::Table::kFilled));
  EXPECT_EQ(match_.place_source(), v1::PLACE_SOURCE_GAME);
  for (const auto& [car, racer] : by_car_) {
    EXPECT_EQ(racer.place(), TruePlace(car)) << car;
    EXPECT_FALSE(racer.photo_finish()) << car;
  }
  ExpectTheLeaderboard();
}

TEST_F(ResultsTableTest, EmptyItLeavesTheEstimates) {
  ASSERT_NO_FATAL_FAILURE(RaceToTheEnd(sim::Table::kEmpty));
  ExpectTheEstimates();
}

TEST_F(ResultsTableTest, FullOfRubbishItLeavesTheEstimates) {
  ASSERT_NO_FATAL_FAILURE(RaceToTheEnd(sim::Table::kRubbish));
  ExpectTheEstimates();
}

}  // namespace
}  // namespace blurlan::testing
