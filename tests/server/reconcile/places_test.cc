#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/server/reconcile/small_race.h"

namespace blurlan::testing {
namespace {

using ::testing::ElementsAre;

// By car, for those with a PC; 0 for none.
std::vector<uint32_t> Places(const v1::Match& match) {
  std::vector<uint32_t> places;
  places.reserve(match.views_size());
  for (int car = 0; car < match.views_size(); ++car) places.push_back(SmallRace::Racer(match, car).place());
  return places;
}

TEST(PlacesTest, ACarThatStaysWithoutFinishingRunsOutOfTime) {
  SmallRace race(3, 3);
  race.Finish(20'000, 2, 1);
  race.Finish(21'000, 1, 2);
  EXPECT_THAT(Places(race.Match()), ElementsAre(3, 2, 1));
  EXPECT_EQ(SmallRace::Racer(race.Match(), 0).ending(), v1::ENDING_TIMED_OUT);
  EXPECT_EQ(SmallRace::Racer(race.Match(), 1).ending(), v1::ENDING_FINISHED);
  EXPECT_EQ(race.Match().state(), v1::MATCH_STATE_FINISHED);
}

TEST(PlacesTest, AQuittersOwnFinishDoesNotCount) {
  for (const int quits_ms : {10'000, 29'000}) {
    SmallRace race(2, 2);
    race.Finish(quits_ms, 1, 1, {1});
    race.End(1, quits_ms);
    race.Finish(29'400, 0, 1, {0});
    EXPECT_THAT(Places(race.Match()), ElementsAre(1, 0)) << quits_ms;
    EXPECT_EQ(SmallRace::Racer(race.Match(), 1).ending(), v1::ENDING_LEFT);
  }
}

TEST(PlacesTest, ARaceThatEverybodyLeavesIsAbandonedEvenIfEachClaimsAFinish) {
  SmallRace race(3, 3);
  EXPECT_EQ(race.Match().state(), v1::MATCH_STATE_ABANDONED);
  for (int pc = 0; pc < 3; ++pc) race.Finish(SmallRace::kEndMs, pc, 1, {pc});
  EXPECT_EQ(race.Match().state(), v1::MATCH_STATE_ABANDONED);
}

TEST(PlacesTest, WithoutPlaceOrFinishARaceIsUnplaced) {
  SmallRace race(2, 2);
  race.profile = [](v1::RacerState& racer) {
    racer.clear_place();
    racer.clear_finished();
  };
  EXPECT_EQ(race.Match().state(), v1::MATCH_STATE_UNPLACED);
  EXPECT_THAT(Places(race.Match()), ElementsAre(0, 0));
}

TEST(PlacesTest, EitherOfPlaceAndFinishIsEnough) {
  SmallRace race(2, 2);
  race.Finish(20'000, 1, 1);
  race.Finish(21'000, 0, 2);
  race.profile = [](v1::RacerState& racer) { racer.clear_place(); };
  EXPECT_THAT(Places(race.Match()), ElementsAre(2, 1));
  race.profile = [](v1::RacerState& racer) { racer.clear_finished(); };
  EXPECT_THAT(Places(race.Match()), ElementsAre(2, 1));
}

TEST(PlacesTest, AViewThatLingersIsStillOutvoted) {
  SmallRace race(3, 3);
  race.Finish(20'000, 0, 1, {0, 1});
  race.Finish(20'200, 2, 2, {0, 1});
  race.Finish(20'000, 2, 1, {2});
  race.Finish(20'200, 0, 2, {2});
  race.End(2, 90'000);
  EXPECT_THAT(Places(race.Match()), ElementsAre(1, 0, 2));
}

TEST(PlacesTest, OneAgainstOneStaysOpen) {
  SmallRace race(2, 2);
  for (int pc = 0; pc < 2; ++pc) {
    race.Finish(20'000, pc, 1, {pc});
    race.Finish(20'000, 1 - pc, 2, {pc});
  }
  const v1::Match match = race.Match();
  EXPECT_THAT(Places(match), ElementsAre(0, 0));
  EXPECT_EQ(match.state(), v1::MATCH_STATE_UNPLACED);
  EXPECT_EQ(match.open_questions_size(), 2);
  EXPECT_TRUE(match.racers(0).place_open());
}

TEST(PlacesTest, AnAgentThatNeverSaysGoodbyeBlocksNoResult) {
  SmallRace race(3, 3);
  race.Finish(20'000, 1, 1);
  std::vector<Capture> captures = race.Captures();
  captures[2].records.resize(60);
  const v1::Match match = SmallRace::Only(Reconcile(captures));
  EXPECT_EQ(match.state(), v1::MATCH_STATE_FINISHED);
  EXPECT_THAT(Places(match), ElementsAre(2, 1, 0));
}

TEST(PlacesTest, AViewWhoseSamplesStopHasNoSayOnLaterFinishes) {
  SmallRace race(2, 3);
  race.Finish(20'000, 1, 1);
  race.End(1, 60'000);
  std::vector<Capture> captures = race.Captures();
  std::erase_if(captures[1].records,
                [](const v1::Record& r) { return r.has_sample() && r.at_ms() > 10'000; });
  EXPECT_THAT(Places(SmallRace::Only(Reconcile(captures))), ElementsAre(2, 1));
}

TEST(PlacesTest, AFinishThatEndsTheLastViewCountsWhenOthersAreHomeAlready) {
  SmallRace race(2, 3);
  race.Finish(26'000, 0, 1);
  race.End(0, 27'000);
  race.Finish(SmallRace::kEndMs, 1, 2);
  EXPECT_THAT(Places(race.Match()), ElementsAre(1, 2));
}

TEST(PlacesTest, TheLastCarCannotQuitItsWayPastTheWinner) {
  SmallRace race(2, 2);
  race.Finish(20'000, 0, 1);
  race.Finish(SmallRace::kEndMs, 1, 1, {1});
  EXPECT_THAT(Places(race.Match()), ElementsAre(1, 0));
}

TEST(PlacesTest, PositionsShowThatARaceWithOnlyAPlaceFieldWasLeftHalfway) {
  Party party;
  party.AddRace({.laps = 3, .length_m = 700}, party.AddEntrants(3, {.until_ms = 30'000}));
  for (Capture& capture : party.captures) {
    for (v1::Record& record : capture.records) {
      if (!record.has_sample()) continue;
      for (v1::RacerState& racer : *record.mutable_sample()->mutable_racers()) racer.clear_finished();
    }
  }
  EXPECT_EQ(SmallRace::Only(Reconcile(party.captures)).state(), v1::MATCH_STATE_ABANDONED);
}

TEST(PlacesTest, SplitScreenIsNoSoloRace) {
  std::vector<Capture> captures = SmallRace(1, 3).Captures();
  EXPECT_TRUE(SmallRace::Only(Reconcile(captures)).solo());
  captures[0].records[1].mutable_race_start()->add_local_racers(1);
  EXPECT_FALSE(SmallRace::Only(Reconcile(captures)).solo());
}

TEST(StartTest, AMeasuredClockOutranksTheOthersEvenWhenMeasuredAfterTheRace) {
  std::vector<Capture> captures = SmallRace(3, 3).Captures();
  v1::Record offset;
  offset.mutable_clock_offset()->set_offset_ms(3'600'000);
  captures[0].Add(40'000, offset);
  EXPECT_EQ(SmallRace::Only(Reconcile(captures)).started_at().seconds(),
            captures[0].header().started_at().seconds() + 3'600);
}

}  // namespace
}  // namespace blurlan::testing
