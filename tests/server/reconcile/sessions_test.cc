// Honest LAN sessions, with each thing that nobody knows about the game falling either way.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "absl/strings/str_join.h"
#include "agent/sim/flags.h"
#include "server/findings/questions.h"
#include "tests/party/memory_server.h"
#include "tests/party/session.h"

namespace blurlan::testing {
namespace {

using ::testing::Contains;
using ::testing::IsSupersetOf;

sim::RaceOptions RandomSession(uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](int count) { return static_cast<int>(random() % count); };
  sim::RaceOptions options = SessionOptions(seed, 4 + below(5));
  options.finisher = static_cast<sim::Finisher>(below(4));
  options.leaver = static_cast<sim::Leaver>(below(3));
  options.table = static_cast<sim::Table>(below(4));
  options.table_pointed = below(2) == 0;
  options.table_field_bytes = 1 << below(3);
  options.lobby_order = static_cast<sim::LobbyOrder>(below(2));
  options.load_one_by_one = below(2) == 0;
  options.late_mode = below(2) == 0;
  options.position_lag_ms = 40 * below(5);
  options.damage_percent = std::array{100, 100, 100, 0, 50, 200}[below(6)];
  options.one_hit = below(8) == 0;
  options.respawn = below(8) != 0 || options.one_hit;
  if (below(3) == 0) options.health_lag_ms = 60 + 40 * below(4);
  if (below(2) == 0) options.slow_cars = {{below(options.cars), 30 + below(25)}};
  if (below(2) == 0) options.quits = {{below(options.cars), 15'000 + 20 * below(1'500)}};
  if (below(3) == 0)
    options.freezes = {{below(options.cars), 10'000 + 20 * below(1'500), 2'000 + 20 * below(100)}};
  for (int car = 0; car < options.cars && seed % 2 == 0; ++car)
    options.mods.push_back({car, static_cast<sim::Mod>(below(4))});
  return options;
}

bool IsListed(const std::string& observation) {
  return std::ranges::any_of(findings::Questions(), [&](const findings::Question& question) {
    return std::ranges::any_of(question.answers, [&](const findings::Answer& answer) {
      return observation == std::string(question.id) + "/" + std::string(answer.id);
    });
  });
}

TEST(SessionsTest, AnyMixOfTheUnknownsGivesTheScriptAndAccusesNobody) {
  const char* const asked = std::getenv("BLURLAN_SESSION_SEEDS");
  for (int seed = 1; seed <= (asked == nullptr ? 40 : std::stoi(asked)); ++seed) {
    const sim::RaceOptions options = RandomSession(seed);
    SCOPED_TRACE(absl::StrJoin(sim::RaceFlags(options), " "));
    const Session session(options, options.cars);
    const v1::Match match = session.Match();
    EXPECT_EQ(session.Differences(match), "");
    EXPECT_EQ(match.place_source(),
              options.table == sim::Table::kFilled ? v1::PLACE_SOURCE_GAME : v1::PLACE_SOURCE_ESTIMATED)
        << absl::StrJoin(match.observations(), " ");
    for (const std::string& observation : match.observations())
      EXPECT_TRUE(IsListed(observation)) << observation;
  }
}

TEST(SessionsTest, HealthThatArrivesLateIsReadFromTheSamplesOfACarWithoutAnAgent) {
  sim::RaceOptions options = SessionOptions(3, 6);
  options.health_lag_ms = 120;
  const Session session(options, 2);
  const v1::Match match = session.Match();
  EXPECT_EQ(session.Differences(match), "");
  EXPECT_THAT(match.observations(), Contains("health/late"));
}

TEST(SessionsTest, TwoPcsThatLagAndNeverHitEachOtherAreOneMatchAndNeitherGainsByIt) {
  for (const sim::PhotoFinish photo : {sim::PhotoFinish{0, 1}, sim::PhotoFinish{1, 0}}) {
    sim::RaceOptions options = SessionOptions(5, 2);
    options.pickups_per_minute = options.collisions_per_minute = 0;
    options.position_lag_ms = 200;
    options.photo_finish = photo;
    const Session session(options, 2);
    const v1::Match match = session.Match();
    ASSERT_EQ(match.open_questions_size(), 1);
    EXPECT_LT(match.open_questions(0).gap_ms(), 60);
    EXPECT_THAT(match.observations(), Contains("lag/medium"));
  }
}

TEST(SessionsTest, MotorMashIsScoredInPointsEvenIfItsModeIsSetLate) {
  sim::RaceOptions options = SessionOptions(2, 5);
  options.mode = sim::Mode::kMotorMash;
  options.arena_ms = 60'000;
  options.late_mode = true;
  options.quits = {{3, 50'000}};
  const Session session(options, 5);
  const v1::Match match = session.Match();
  EXPECT_EQ(match.place_source(), v1::PLACE_SOURCE_ARENA);
  EXPECT_EQ(session.Differences(match), "");
  for (int car = 0; car < 5; ++car)
    EXPECT_EQ(session.RacerOf(match, car).arena_points(), session.script.cars[car].points);
  EXPECT_THAT(match.observations(), Contains("mode/later"));
}

TEST(SessionsTest, ACarWithoutAnAgentThatIsTakenOutOfAnArenaHasLeft) {
  for (const sim::Leaver leaver : {sim::Leaver::kVanishes, sim::Leaver::kRemoved}) {
    sim::RaceOptions options = SessionOptions(2, 5);
    options.mode = sim::Mode::kMotorMash;
    options.arena_ms = 60'000;
    options.leaver = leaver;
    options.quits = {{3, 45'000}};
    const Session session(options, 2);
    EXPECT_EQ(session.Differences(session.Match()), "");
  }
}

TEST(SessionsTest, ARestartThatMendsTheCarsAccusesNobody) {
  const Session first(SessionOptions(3, 4), 4);
  Session rerun(SessionOptions(3, 4), 4);
  for (int pc = 0; pc < 4; ++pc) {
    // The first attempt lasts 30 s, and the game keeps its race in memory.
    std::vector<v1::Record> records = first.captures[pc].records;
    std::erase_if(records, [&](const v1::Record& record) {
      return record.at_ms() > first.captures[pc].records[1].at_ms() + 30'000;
    });
    for (v1::Record record : std::span(rerun.captures[pc].records).subspan(2)) {
      record.set_at_ms(record.at_ms() + 30'100);
      records.push_back(record);
    }
    rerun.captures[pc].records = records;
    rerun.captures[pc].Renumber();
  }
  const v1::Match match = rerun.Match();
  EXPECT_EQ(match.state(), v1::MATCH_STATE_FINISHED);
  for (const v1::Flag& flag : match.flags())
    EXPECT_EQ(flag.kind(), v1::Flag::KIND_PHOTO_FINISH) << flag.text();
}

TEST(SessionsTest, ARaceTellsHowEachUnknownFell) {
  sim::RaceOptions options = SessionOptions(4, 6);
  options.slow_cars = {{5, 35}};
  options.quits = {{4, 25'000}};
  options.finisher = sim::Finisher::kStops;
  options.leaver = sim::Leaver::kVanishes;
  EXPECT_THAT(Session(options, 6).Match().observations(),
              IsSupersetOf({"finished-car/stops", "leaver/vanishes", "timer/third", "loading/at-once",
                            "health/prompt", "lag/short", "bystanders/all", "results/empty",
                            "mode/from-start", "laps/agree", "member-name/held", "member-order/failed",
                            "member-state/held", "member-shared-slot/held", "member-count/held",
                            "car-model/held", "car-is-racer/yes", "own-index/yes"}));
  options.finisher = sim::Finisher::kRacesOn;
  options.leaver = sim::Leaver::kRemoved;
  options.load_one_by_one = true;
  options.table = sim::Table::kRubbish;
  options.lobby_order = sim::LobbyOrder::kCars;
  EXPECT_THAT(Session(options, 6, sim::Sight::kOwnHitsOnly).Match().observations(),
              IsSupersetOf({"finished-car/races-on", "leaver/removed", "loading/counts-up", "bystanders/none",
                            "results/nonsense", "member-order/held"}));
}

}  // namespace
}  // namespace blurlan::testing
