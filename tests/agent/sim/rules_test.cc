// The game's rules in a script: timers, endings, mods and the screens around a race.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "agent/sim/flags.h"
#include "agent/sim/instance.h"

namespace blurlan::sim {
namespace {

std::vector<int> CarsThat(const Script& script, Ending ending) {
  std::vector<int> cars = script.OrderAt(script.duration_ms);
  std::erase_if(cars, [&](int car) { return script.cars[car].ending != ending; });
  return cars;
}

int FinishOfPlace(const Script& script, int place) {
  return script.cars[script.OrderAt(script.duration_ms)[place - 1]].finish_ms.value();
}

double Speed(const CarState& state) {
  return std::hypot(state.velocity.x, state.velocity.y, state.velocity.z);
}

// Other tests rest on what these seeds give, so a new switch must not change them while it is off.
TEST(Rules, SwitchesThatAreOffChangeNoScript) {
  const auto expect = [](const RaceOptions& options, uint64_t fingerprint, uint64_t messages) {
    const Script script = MakeScript(options);
    uint64_t hash = 0;
    for (const Message& message : Instance(script, 2).Messages()) {
      for (const uint8_t byte : message.payload) hash = hash * 31 + byte + message.at_ms;
    }
    EXPECT_EQ(script.Fingerprint(), fingerprint);
    EXPECT_EQ(hash, messages);
  };
  expect({}, 0xf493c22f448d14e9, 0xc59949fca397829f);
  expect({.seed = 7,
          .cars = 20,
          .shape = Shape::kFigureEight,
          .damage_percent = 200,
          .splash_percent = 30,
          .quits = {{3, 6000}}},
         0x10e5beff1d2648d9, 0xa43cc9b599bd525d);
  expect({.seed = 9, .cars = 6, .shape = Shape::kPointToPoint, .length_m = 900}, 0x8d77e380cf3ee891,
         0x50f85a3a708568eb);
}

TEST(Rules, TheThirdFinisherStartsTheVisibleTimerAndTheRestArePlacedByDistance) {
  const Script script = MakeScript({.cars = 7,
                                    .length_m = 1000,
                                    .pickups_per_minute = 4,
                                    .collisions_per_minute = 0,
                                    .quits = {{6, 20'000}},
                                    .timers = true,
                                    .slow_cars = {{0, 0}, {1, 30}, {2, 20}}});
  EXPECT_EQ(script.decided_ms, FinishOfPlace(script, 3) + 30'000);
  EXPECT_THAT(CarsThat(script, Ending::kTimedOut), ::testing::ElementsAre(1, 2, 0));
  EXPECT_EQ(std::tuple(script.cars[1].place, script.cars[2].place, script.cars[0].place),
            std::tuple(4, 5, 6));
  EXPECT_EQ(script.cars[6].ending, Ending::kLeft);
  EXPECT_FALSE(script.cars[6].place || script.cars[0].finish_ms);
  const CarState last = script.CarAt(0, script.duration_ms);
  EXPECT_EQ(std::tuple(last.place, last.finished, last.position.x),
            std::tuple(6, false, script.CarAt(0, 0).position.x));
  EXPECT_EQ(Speed(script.CarAt(1, script.decided_ms)), 0);
}

TEST(Rules, WithoutAThirdFinisherTheHiddenTimerStartsTheVisibleOne) {
  RaceOptions options = {.timers = true, .slow_cars = {{0, 5}}};
  const Script timed = MakeScript(options);
  EXPECT_EQ(timed.decided_ms, FinishOfPlace(timed, 1) + 75'000);
  EXPECT_EQ(timed.cars[0].ending, Ending::kTimedOut);
  options.timers = false;
  EXPECT_GT(MakeScript(options).cars[0].finish_ms, timed.decided_ms);
  options.slow_cars = {{0, 0}};
  const Script stuck = MakeScript(options);
  EXPECT_EQ(stuck.decided_ms, FinishOfPlace(stuck, 2));
  EXPECT_EQ(stuck.cars[0].place, 3);
}

TEST(Rules, WithRespawnOffTheLastOneOutRanksBestBehindTheSurvivor) {
  const Script script = MakeScript({.cars = 6, .laps = 9, .respawn = false});
  ASSERT_EQ(script.wrecks.size(), 5);
  int place = 6;
  for (const Wreck& wreck : script.wrecks) {
    const Car& car = script.cars[wreck.victim];
    EXPECT_EQ(std::tuple(car.ending, car.ended_ms, car.place),
              std::tuple(Ending::kEliminated, wreck.at_ms, place--));
    EXPECT_EQ(script.CarAt(wreck.victim, script.duration_ms).health, 0);
  }
  EXPECT_EQ(FinishOfPlace(script, 1), script.wrecks.back().at_ms);
}

TEST(Rules, MotorMashIsRankedByPointsAfterItsRound) {
  const Script script = MakeScript({.cars = 6, .mode = Mode::kMotorMash, .arena_ms = 60'000});
  EXPECT_EQ(script.decided_ms, 61'500);
  std::vector<int> points(6);
  for (const Hit& hit : script.hits) {
    if (hit.damage == 0 || hit.at_ms > script.decided_ms) continue;
    const bool light = hit.powerup == Powerup::kBolt || hit.powerup == Powerup::kShock;
    points[hit.firer] += hit.firer == hit.victim ? -int{hit.wrecked} : (light ? 1 : 2) + 5 * hit.wrecked;
  }
  const std::vector<int> order = CarsThat(script, Ending::kFinished);
  ASSERT_EQ(order.size(), 6);
  EXPECT_GT(points[order[0]], points[order[5]]);
  for (int rank = 0; rank < 6; ++rank) {
    const int car = order[rank];
    EXPECT_EQ(std::tuple(script.cars[car].points, script.cars[car].place), std::tuple(points[car], rank + 1));
    EXPECT_GE(points[order[std::max(rank - 1, 0)]], points[car]);
    for (int at_ms = 0; at_ms < script.duration_ms; at_ms += 500) {
      const CarState state = script.CarAt(car, at_ms);
      ASSERT_LE(std::hypot(state.position.x, state.position.z), 100);
      ASSERT_LT(Speed(state), 45);
    }
  }
}

TEST(Rules, ModsChangeTheDamage) {
  const Script script = MakeScript(
      {.cars = 4,
       .laps = 30,
       .mods = {
           {0, Mod::kTitaniumArmor}, {1, Mod::kIronFist}, {2, Mod::kLastGasp}, {3, Mod::kVampiricWreck}}});
  std::set<int> damages;
  int wrecks_by_the_vampire = 0;
  for (const Hit& hit : script.hits) {
    wrecks_by_the_vampire += hit.wrecked && hit.firer == 3 && hit.victim != 3;
    EXPECT_EQ(script.CarAt(hit.victim, hit.at_ms).health, hit.health_after);
    if (hit.damage == 0 || hit.wrecked || hit.powerup == Powerup::kBolt || hit.powerup == Powerup::kShock)
      continue;
    const bool gasp = hit.firer == 2 && script.CarAt(2, hit.at_ms - kTickMs).health == 0;
    const int dealt = gasp ? 250 : hit.firer == 1 && hit.powerup == Powerup::kShunt ? 150 : 100;
    EXPECT_EQ(hit.damage, hit.victim == 0 ? dealt / 2 : dealt);
    damages.insert(hit.damage);
  }
  EXPECT_THAT(damages, ::testing::IsSupersetOf({50, 75, 100, 150, 250}));
  ASSERT_THAT(std::ssize(script.heals),
              ::testing::AllOf(::testing::Gt(0), ::testing::Le(wrecks_by_the_vampire)));
  for (const Heal& heal : script.heals) {
    const int full = script.cars[3].full_health;
    EXPECT_EQ(heal.car, 3);
    EXPECT_EQ(script.CarAt(3, heal.at_ms).health,
              std::min(script.CarAt(3, heal.at_ms - kTickMs).health + full / 2, full));
  }
}

TEST(Rules, DamageOffTakesNothingAndOneHitTakesAll) {
  const Script off = MakeScript({.damage_percent = 0});
  EXPECT_GT(off.hits.size(), 10);
  for (const Hit& hit : off.hits) EXPECT_EQ(hit.damage, 0);
  int wrecks = 0;
  for (const Hit& hit : MakeScript({.one_hit = true}).hits) {
    EXPECT_EQ(hit.damage > 0, hit.wrecked);
    wrecks += hit.wrecked;
  }
  EXPECT_GT(wrecks, 3);
}

TEST(Rules, ASessionHasItsScreensAndTheWinnersRepair) {
  const Script script =
      MakeScript({.loading_ms = 2000, .fly_by_ms = 3000, .winner_screen_ms = 4000, .results_ms = 5000});
  EXPECT_EQ(script.start_ms, 6500);
  EXPECT_EQ(script.CarAt(0, 6500).position.x, script.CarAt(0, 0).position.x);
  EXPECT_GT(Speed(script.CarAt(0, 7000)), 5);
  EXPECT_EQ(script.decided_ms, FinishOfPlace(script, 3));
  EXPECT_EQ(script.duration_ms, script.decided_ms + 10'500);
  const int winner = script.OrderAt(script.duration_ms)[0];
  EXPECT_LT(script.CarAt(winner, script.decided_ms + 1480).health, script.cars[winner].full_health);
  EXPECT_EQ(script.CarAt(winner, script.decided_ms + 1500).health, script.cars[winner].full_health);
  EXPECT_EQ(script.heals.size(), 1);
}

TEST(Rules, AFinishedCarCruisesStopsOrRacesOn) {
  const auto speed_later = [](Finisher finisher) {
    const Script script =
        MakeScript({.cars = 1, .length_m = 1000, .cool_down_ms = 5000, .finisher = finisher});
    return Speed(script.CarAt(0, script.decided_ms + 4000));
  };
  EXPECT_NEAR(speed_later(Finisher::kCruises), 15, 2);
  EXPECT_EQ(speed_later(Finisher::kStops), 0);
  EXPECT_GT(speed_later(Finisher::kRacesOn), 30);
}

TEST(Rules, APhotoFinishIsAboutOneTickCloseInTheOrderAsked) {
  for (int seed = 0; seed < 60; ++seed) {
    const PhotoFinish photo = {seed % 5, (seed + 1 + seed / 5 % 4) % 5};
    const Script script = MakeScript({.seed = static_cast<uint64_t>(seed),
                                      .cars = 5,
                                      .route_seed = static_cast<uint64_t>(seed),
                                      .shape = static_cast<Shape>(seed % 3),
                                      .length_m = 600,
                                      .skills = {100, 0},
                                      .photo_finish = photo});
    const auto crossing_ms = [&](int car) {
      const int finish_ms = script.cars[car].finish_ms.value();
      const int tick = finish_ms / kTickMs;
      const double after = script.traces[car].frames[tick].distance_mm;
      const double before = script.traces[car].frames[tick - 1].distance_mm;
      return finish_ms - kTickMs *
                             (after - static_cast<double>(script.route.length_mm() * script.options.laps)) /
                             (after - before);
    };
    EXPECT_NEAR(crossing_ms(photo.second) - crossing_ms(photo.first), 20, 10) << seed;
    EXPECT_LT(script.cars[photo.first].place, script.cars[photo.second].place) << seed;
  }
}

TEST(RaceFlags, CarryEverySwitch) {
  const RaceOptions options = {.cars = 5,
                               .loading_ms = 1,
                               .fly_by_ms = 2,
                               .winner_screen_ms = 3,
                               .results_ms = 4,
                               .mode = Mode::kMotorMash,
                               .arena_ms = 5,
                               .timers = true,
                               .hidden_timer_ms = 6,
                               .visible_timer_ms = 7,
                               .respawn = false,
                               .one_hit = true,
                               .mods = {{1, Mod::kLastGasp}},
                               .slow_cars = {{2, 8}},
                               .photo_finish = PhotoFinish{3, 2},
                               .finisher = Finisher::kRacesOn,
                               .leaver = Leaver::kRemoved,
                               .load_one_by_one = true,
                               .late_mode = true,
                               .health_lag_ms = 9,
                               .position_lag_ms = 10,
                               .freezes = {{4, 11, 12}},
                               .ai_cars = 2,
                               .lobby_order = LobbyOrder::kCars,
                               .table = Table::kRubbish,
                               .table_pointed = true,
                               .table_field_bytes = 2};
  const std::vector<std::string> words = RaceFlags(options);
  RaceOptions read;
  for (size_t i = 0; i < words.size(); i += 2) ASSERT_TRUE(ReadRaceFlag(words[i], words[i + 1], read));
  EXPECT_TRUE(read == options);
  EXPECT_THAT([&] { ReadRaceFlag("--leaver", "flies", read); },
              ::testing::ThrowsMessage<std::invalid_argument>(
                  ::testing::StrEq("--leaver is parks, vanishes or removed")));
  EXPECT_THROW(ReadRaceFlag("--freeze", "1@200", read), std::invalid_argument);
}

TEST(Rules, RefuseSwitchesThatCannotWork) {
  EXPECT_THROW(MakeScript({.photo_finish = PhotoFinish{1, 1}}), std::invalid_argument);
  EXPECT_THROW(MakeScript({.slow_cars = {{1, 0}}, .photo_finish = PhotoFinish{0, 1}}), std::invalid_argument);
  EXPECT_THROW(MakeScript({.load_one_by_one = true}), std::invalid_argument);
  EXPECT_THROW(MakeScript({.table_field_bytes = 3}), std::invalid_argument);
}

}  // namespace
}  // namespace blurlan::sim
