// Honest parties lose nothing, whichever hits the game shows to which instance, and however late.
#include <gtest/gtest.h>

#include "tests/server/reconcile/small_race.h"

namespace blurlan::testing {
namespace {

using enum sim::Powerup;

class PartialSightTest : public ::testing::Test {
 protected:
  static constexpr int kCars = 4;

  PartialSightTest() {
    for (int car = 0; car < kCars; ++car) {
      race_.Finish(27'000 + car * 200, car, car + 1);
      health_.push_back(SmallRace::Full(car));
    }
  }

  // The next hit, which every PC's samples show and these PCs report; all do by default.
  void Hit(int firer, int victim, const std::vector<int>& pcs = {}, int damage = 50,
           sim::Powerup powerup = kBolt) {
    at_ms_ += 1'200;
    race_.Health(at_ms_, victim, health_[victim] -= damage);
    race_.Report(at_ms_, ++serial_, powerup, firer, victim, health_[victim], pcs);
  }
  std::vector<Capture> Frozen(int pc, int from_ms, int until_ms) const {
    std::vector<Capture> captures = race_.Captures();
    std::erase_if(captures[pc].records, [&](const v1::Record& record) {
      return record.has_sample() && record.at_ms() > from_ms && record.at_ms() < until_ms;
    });
    captures[pc].Renumber();
    return captures;
  }
  void ExpectAllCount(const std::vector<Capture>& captures, int flags = 0) const {
    const v1::Match match = SmallRace::Only(Reconcile(captures));
    EXPECT_EQ(match.withheld_hits_size(), 0);
    EXPECT_EQ(match.hits_size(), 4 + serial_);
    EXPECT_EQ(std::ranges::count(match.flags(), v1::Flag::KIND_WITNESSES_DISAGREE, &v1::Flag::kind), flags);
    EXPECT_EQ(std::ranges::count(match.flags(), v1::Flag::KIND_HIT_CONTRADICTED, &v1::Flag::kind), 0);
  }
  void ExpectAllCount() const { ExpectAllCount(race_.Captures()); }

  SmallRace race_{2, kCars};
  std::vector<int> health_;
  int at_ms_ = 5'030;
  int serial_ = 0;
};

TEST_F(PartialSightTest, OnlyHitsTakenAndTheHostThoseOnAiCars) {
  Hit(0, 2, {0});
  Hit(0, 1, {1}, 0);
  for (int n = 0; n < 6; ++n) Hit(0, 1, {1});
  Hit(1, 0, {0}, 0);
  ExpectAllCount();
}

TEST_F(PartialSightTest, OnlyHitsFiredWithASplitScreen) {
  Hit(0, 2, {0});
  for (int n = 0; n < 6; ++n) Hit(1, 0, {1});
  std::vector<Capture> captures = race_.Captures();
  captures[0].records[1].mutable_race_start()->add_local_racers(2);
  ExpectAllCount(captures);
}

TEST_F(PartialSightTest, HitsAtRandom) {
  const std::vector<std::vector<int>> sights = {{0, 1}, {0}, {1}};
  for (int n = 0; n < 15; ++n) Hit(n % 2, 1 - n % 2, sights[n % 3], n < 12 ? 50 : 0);
  ExpectAllCount();
}

TEST_F(PartialSightTest, OnlyHitsNearby) {
  for (int n = 0; n < 14; ++n) Hit(0, 2 + n % 2, n % 4 == 3 ? std::vector{0} : std::vector{0, 1});
  ExpectAllCount();
}

TEST_F(PartialSightTest, NitroAndRepairOnlyLocally) {
  for (int n = 0; n < 2; ++n) Hit(0, 0, {}, 100, kMine);
  for (int n = 0; n < 3; ++n) Hit(0, 0, {0}, 0, kNitro);
  Hit(0, 0, {0}, -200, kRepair);
  ExpectAllCount();
}

// A collision that a liar claims looks the same.
TEST_F(PartialSightTest, TheOneHitThatAnAttentiveVictimMissedCountsAndIsFlagged) {
  for (int n = 0; n < 10; ++n) Hit(0, 1);
  Hit(0, 1, {0});
  ExpectAllCount(race_.Captures(), 1);
}

TEST_F(PartialSightTest, TwoFirersOnAShieldThatTheProfileCannotRead) {
  for (int n = 0; n < 6; ++n) Hit(n % 2, 2, {n % 2});
  for (int n = 0; n < 12; ++n) {
    const int pc = n % 4 / 3;
    race_.Report(20'030 + n / 4 * 2'000 + n % 4 * 100, ++serial_, kBolt, pc, 2, health_[2], {pc});
  }
  std::vector<Capture> captures = race_.Captures();
  for (Capture& capture : captures) {
    // Without the opening hits, the views share none.
    std::erase_if(capture.records, [](const v1::Record& r) { return r.has_event() && r.at_ms() < 5'000; });
    for (v1::Record& record : capture.records) {
      if (record.has_event()) record.mutable_event()->clear_victim_shielded();
    }
    capture.Renumber();
  }
  EXPECT_EQ(SmallRace::Only(Reconcile(captures)).hits_size(), serial_);
}

TEST_F(PartialSightTest, TwoFirersThatHitTogetherAndReadTheSameHealth) {
  for (int n = 0; n < 4; ++n) Hit(0, 1);
  for (const auto& [at_ms, read, left] : {std::tuple(20'030, 502, 402), {23'030, 202, 202}}) {
    race_.Health(at_ms, 2, left);
    for (int pc = 0; pc < 2; ++pc) race_.Report(at_ms + 8 * pc, ++serial_, kShunt, pc, 2, read, {pc});
  }
  ExpectAllCount();
}

TEST_F(PartialSightTest, AGameThatFrozeReportsLate) {
  race_.Health(20'030, 0, 500);
  race_.Report(22'010, ++serial_, kShunt, 2, 0, 500, {0});
  ExpectAllCount(Frozen(0, 19'000, 22'000));
}

TEST_F(PartialSightTest, AFreezeExcusesNoHitThatNeverShowed) {
  race_.Report(22'010, 1, kShunt, 0, 1, 501, {0});
  EXPECT_EQ(SmallRace::Only(Reconcile(Frozen(0, 19'000, 22'000))).withheld_hits_size(), 1);
}

TEST_F(PartialSightTest, AFrozenWitnessesLateReadingTakesNoWreckAway) {
  race_.Health(10'000, 2, 100);
  race_.Health(20'030, 2, 0);
  race_.Health(23'030, 2, 602);
  race_.Report(20'030, 1, kShunt, 0, 2, 0, {0});
  race_.Report(23'610, 1, kShunt, 0, 2, 602, {1});
  const v1::Match match = SmallRace::Only(Reconcile(Frozen(1, 19'500, 23'500)));
  ASSERT_EQ(match.wrecks_size(), 1);
  EXPECT_EQ(match.wrecks(0).by(), SmallRace::Racer(match, 0).id());
}

TEST(HonestPlacesTest, AQuittersFinishIsNoBallotWhenOthersFollowAsItLeaves) {
  SmallRace race(2, 3);
  race.Finish(15'000, 1, 1, {1});
  race.Finish(15'600, 0, 2, {1});
  race.End(1, 16'100);
  race.Finish(25'000, 0, 1, {0});
  race.Finish(26'000, 2, 2, {0});
  const v1::Match match = race.Match();
  EXPECT_EQ(SmallRace::Racer(match, 0).place(), 1);
  EXPECT_EQ(match.open_question_count() + match.flag_count(), 0);
}

TEST(HonestPlacesTest, AStallInMidRaceLeavesAPhotoFinishPlaced) {
  constexpr Lens kNoPlaces{.places = false};
  Party party;
  const sim::Script& script = party
                                  .AddRace({.seed = 1,
                                            .cars = 5,
                                            .laps = 3,
                                            .length_m = 800,
                                            .cool_down_ms = 5'000,
                                            .pickups_per_minute = 6,
                                            .collisions_per_minute = 2},
                                           party.AddEntrants(2, kNoPlaces))
                                  .script;
  // Cars 0 and 1 come home together. Each PC draws the other's late, and once not at all for 2 s.
  const int win_ms = std::min(*script.cars[0].finish_ms, *script.cars[1].finish_ms);
  for (int pc = 0; pc < 2; ++pc) {
    std::vector<v1::Record>& records = party.captures[pc].records;
    for (v1::Record& record : records) {
      for (int car = 0; car < 2 && record.has_sample(); ++car) {
        int ms = static_cast<int>(record.at_ms() - records[1].at_ms());
        if (car != pc) ms = ms > 20'000 && ms < 22'000 ? 20'000 : std::max(ms - 80, 0);
        ms += static_cast<int>((*script.cars[car].finish_ms - win_ms) *
                               std::clamp(ms / (win_ms - 5'000.0), 0.0, 1.0));
        const sim::Vector at = script.CarAt(car, ms).position;
        v1::Position& position = *record.mutable_sample()
                                      ->mutable_racers(sim::Instance(script, pc).IndexOf(car))
                                      ->mutable_position();
        position.set_x(at.x);
        position.set_y(at.y);
        position.set_z(at.z);
      }
    }
  }
  const v1::Match match = SmallRace::Only(Reconcile(party.captures));
  for (const v1::Racer& racer : match.racers()) {
    EXPECT_TRUE(racer.has_place());
    EXPECT_TRUE(racer.player_id().empty() || racer.photo_finish());
  }
}

}  // namespace
}  // namespace blurlan::testing
