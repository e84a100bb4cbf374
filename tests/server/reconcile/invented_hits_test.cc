// One agent invents or steals hits, among one honest witness or several.
#include "tests/server/reconcile/forgery.h"

namespace blurlan::testing {
namespace {

constexpr int kLiar = 0;
constexpr int kPlayer = 1;
constexpr int kAi = 5;
constexpr int kOtherAi = 6;
constexpr uint32_t kNewSerial = 777'000;

enum class Lie { kDamage, kShielded, kWreck, kNoDamage, kNoHealth };

class InventedHitsTest : public ::testing::TestWithParam<std::tuple<int, int, sim::Sight>> {
 protected:
  int honest() const { return std::get<1>(GetParam()); }
  bool sees_all() const { return std::get<2>(GetParam()) == sim::Sight::kAllHits; }

  Forgery Race() const {
    return {{.seed = static_cast<uint64_t>(std::get<0>(GetParam())),
             .cars = 7,
             .laps = 3,
             .length_m = 900,
             .pickups_per_minute = 14,
             .collisions_per_minute = 6},
            honest() + 1,
            kLiar,
            {.sight = std::get<2>(GetParam())},
            {}};
  }

  // A time at which the car is damaged, and nothing happens to it for a while.
  static int Lull(const sim::Script& script, int car) {
    for (int at_ms = 5'010; at_ms < script.duration_ms - 8'000; at_ms += 500) {
      const int health = script.CarAt(car, at_ms).health;
      bool calm = health > 100 && health < script.cars[car].full_health;
      for (int ms = -1'000; ms <= 3'000; ms += 20) calm &= script.CarAt(car, at_ms + ms).health == health;
      if (calm) return at_ms;
    }
    throw std::logic_error("no lull");
  }

  static void Invent(Forgery& race, Lie lie, int firer, int victim, bool forge_samples) {
    const int at_ms = Lull(race.script(), victim);
    const int health = race.script().CarAt(victim, at_ms).health;
    const int after = lie == Lie::kWreck                               ? 0
                      : lie == Lie::kShielded || lie == Lie::kNoDamage ? health
                                                                       : health - 100;
    v1::Record record =
        HitRecord(kNewSerial, sim::Powerup::kShunt, race.Seat(firer), race.Seat(victim), after);
    record.mutable_event()->set_victim_shielded(lie == Lie::kShielded);
    if (lie == Lie::kNoHealth) record.mutable_event()->clear_victim_health();
    race.Insert(at_ms, record);
    race.EditSamples([&](int ms, int car, v1::RacerState& racer) {
      if (forge_samples && car == victim && ms >= at_ms && ms < at_ms + 2'900) racer.set_health(after);
    });
  }

  // One against one may leave the true hit open, but gains the liar nothing.
  static void ExpectCaught(const Forgery& race, bool truth_stands) {
    const v1::Match match = race.Match();
    EXPECT_TRUE(race.Flagged(match));
    EXPECT_EQ(race.Places(match), race.Places(race.truth()));
    const std::multiset<std::string> truth = race.Credits(race.truth());
    const std::multiset<std::string> found = race.Credits(match);
    std::vector<std::string> wrong;
    std::ranges::set_difference(found, truth, std::back_inserter(wrong));
    if (truth_stands) {
      std::ranges::set_difference(truth, found, std::back_inserter(wrong));
    } else {
      EXPECT_GT(match.open_question_count(), 0);
      std::erase_if(wrong, [](const std::string& credit) { return credit.ends_with("by -1"); });
    }
    EXPECT_EQ(wrong, std::vector<std::string>{});
  }
};

INSTANTIATE_TEST_SUITE_P(Parties, InventedHitsTest,
                         ::testing::Combine(::testing::Values(1, 2), ::testing::Values(1, 3),
                                            ::testing::Values(sim::Sight::kAllHits,
                                                              sim::Sight::kOwnHitsOnly)));

TEST_P(InventedHitsTest, CountForNothingUnlessTheyClaimNoHealth) {
  for (const auto& [firer, victim] :
       {std::pair(kLiar, kPlayer), {kLiar, kAi}, {kOtherAi, kAi}, {kAi, kPlayer}, {kPlayer, kAi}}) {
    for (const Lie lie : {Lie::kDamage, Lie::kShielded, Lie::kWreck, Lie::kNoDamage, Lie::kNoHealth}) {
      for (const bool forge_samples : {false, true}) {
        SCOPED_TRACE(absl::StrFormat("lie %d from %d on %d, samples %d", static_cast<int>(lie), firer, victim,
                                     forge_samples));
        Forgery race = Race();
        Invent(race, lie, firer, victim, forge_samples);
        if (lie == Lie::kDamage || lie == Lie::kWreck || (lie == Lie::kNoHealth && forge_samples)) {
          ExpectCaught(race, true);
          continue;
        }
        // It leaves no trace in anybody's health, like a real hit that the others were not shown.
        const v1::Match match = race.Match();
        const auto hit = std::ranges::find(match.hits(), kNewSerial, &v1::Hit::serial);
        ASSERT_NE(hit, match.hits().end());
        EXPECT_EQ(hit->damage(), 0);
        const bool players_traded = std::ranges::any_of(race.script().hits, [&](const sim::Hit& h) {
          return h.firer != h.victim && std::max(h.firer, h.victim) <= honest();
        });
        EXPECT_TRUE(race.Flagged(match) || !sees_all() || !players_traded);
      }
    }
  }
}

TEST_P(InventedHitsTest, ManyMakeOneFlagThatCountsThem) {
  Forgery race = Race();
  const int at_ms = Lull(race.script(), kPlayer);
  for (int n = 0; n < 90; ++n) {
    race.Insert(at_ms + 10 * n,
                HitRecord(kNewSerial + n, sim::Powerup::kBolt, 0, race.Seat(kPlayer), 90 - n));
  }
  ExpectCaught(race, true);
  const v1::Match match = race.Match();
  ASSERT_EQ(match.flags_size(), 1);
  EXPECT_TRUE(match.flags(0).text().ends_with("(the first of 90)."));
}

TEST_P(InventedHitsTest, ARealHitCannotBeStolen) {
  for (const bool new_serial : {false, true}) {
    for (const bool on_player : {false, true}) {
      SCOPED_TRACE(absl::StrFormat("new serial %d, on a player %d", new_serial, on_player));
      Forgery race = Race();
      const auto hit = std::ranges::find_if(race.script().hits, [&](const sim::Hit& h) {
        const int player = on_player ? h.victim : h.firer;
        const int agentless = on_player ? h.firer : h.victim;
        const bool cars_fit = player != kLiar && player <= honest() && agentless > honest();
        return cars_fit && h.damage > 0 && !h.wrecked;
      });
      ASSERT_NE(hit, race.script().hits.end());
      race.Drop(*hit);
      race.Insert(hit->at_ms - 10, HitRecord(new_serial ? kNewSerial : hit->serial, hit->powerup, 0,
                                             race.Seat(hit->victim), hit->health_after));
      ExpectCaught(race, honest() > 1 && sees_all());
    }
  }
}

TEST_P(InventedHitsTest, ClaimingEveryHitDoesNotMakeTheLiarAnotherCar) {
  Forgery race = Race();
  for (const sim::Hit& hit : race.script().hits) {
    if (hit.firer != kAi || hit.victim == kAi || hit.victim == kLiar ||
        (!sees_all() && hit.victim > honest()))
      continue;
    race.Drop(hit);
    race.Insert(hit.at_ms, HitRecord(hit.serial, hit.powerup, 0, race.Seat(hit.victim), hit.health_after));
  }
  const v1::Match match = race.Match();
  EXPECT_EQ(race.Places(match), race.Places(race.truth()));
  const auto landed = [&](const v1::Match& m) {
    return std::ranges::find(m.racers(), "Player 0", &v1::Racer::name)->totals().hits_landed();
  };
  EXPECT_EQ(landed(match), landed(race.truth()));
}

TEST_P(InventedHitsTest, ARealHitCannotBeMadeAWreck) {
  Forgery race = Race();
  const auto hit = std::ranges::find_if(race.script().hits, [&](const sim::Hit& h) {
    return h.victim == kPlayer && h.damage > 0 && !h.wrecked;
  });
  ASSERT_NE(hit, race.script().hits.end());
  race.Drop(*hit);
  race.Insert(hit->at_ms - 1,
              HitRecord(hit->serial, hit->powerup, race.Seat(hit->firer), race.Seat(hit->victim), 0));
  ExpectCaught(race, true);
}

TEST_P(InventedHitsTest, NothingCountsAfterEverybodyElseSawTheRaceEnd) {
  Forgery race({.seed = static_cast<uint64_t>(std::get<0>(GetParam())), .cars = 7}, honest() + 1, kLiar,
               {.sight = std::get<2>(GetParam())}, {.until_ms = 30'000});
  race.Insert(race.script().duration_ms + 10'000,
              HitRecord(kNewSerial, sim::Powerup::kMine, 0, race.Seat(kAi), 1));
  ExpectCaught(race, true);
}

}  // namespace
}  // namespace blurlan::testing
