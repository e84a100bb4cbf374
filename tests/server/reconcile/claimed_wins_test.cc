// The player who came last claims to have won, among one honest witness or several.
#include "tests/server/reconcile/forgery.h"

namespace blurlan::testing {
namespace {

constexpr Lens kPositionsOnly{.places = false};

class ClaimedWinsTest : public ::testing::TestWithParam<std::tuple<int, int>> {
 protected:
  int honest() const { return std::get<1>(GetParam()); }

  Forgery Race(const Lens& honest_lens, const Lens& liars_lens) {
    const sim::RaceOptions options{.seed = static_cast<uint64_t>(std::get<0>(GetParam())),
                                   .cars = 5,
                                   .laps = 3,
                                   .length_m = 800,
                                   .cool_down_ms = 5'000,
                                   .pickups_per_minute = 6,
                                   .collisions_per_minute = 2,
                                   .skills = {0, 90, 70, 60, 50}};
    Forgery race(options, honest() + 1, 0, honest_lens, liars_lens);
    EXPECT_GT(race.script().cars[0].place, 1);
    win_ms_ = *std::ranges::min(race.script().cars, {}, &sim::Car::finish_ms).finish_ms;
    return race;
  }

  // From that time on, the liar's view has it first and those who beat it one further down.
  static void ClaimPlace(Forgery& race, int from_ms) {
    const int true_place = *race.script().cars[0].place;
    race.EditSamples([&](int ms, int car, v1::RacerState& racer) {
      const int place = *race.script().cars[car].place;
      if (ms >= from_ms) racer.set_place(car == 0 ? 1 : place + (place < true_place));
    });
  }
  static void Place(v1::RacerState& racer, const sim::Vector& at) {
    racer.mutable_position()->set_x(at.x);
    racer.mutable_position()->set_y(at.y);
    racer.mutable_position()->set_z(at.z);
  }

  void ExpectCaught(const Forgery& race, bool truth_stands) const {
    const v1::Match match = race.Match();
    EXPECT_TRUE(race.Flagged(match));
    const std::vector<uint32_t> truth = race.Places(race.truth());
    std::vector<uint32_t> places = race.Places(match);
    if (!truth_stands) {
      EXPECT_EQ(places[0], 0);
      for (size_t car = 0; car < places.size(); ++car)
        places[car] = places[car] == 0 ? truth[car] : places[car];
    }
    EXPECT_EQ(places, truth);
  }
  void ExpectCaught(const Forgery& race) const { ExpectCaught(race, honest() > 1); }

  int win_ms_ = 0;
};

INSTANTIATE_TEST_SUITE_P(Parties, ClaimedWinsTest,
                         ::testing::Combine(::testing::Values(1, 2, 3), ::testing::Values(1, 3)));

TEST_P(ClaimedWinsTest, ByPlace) {
  Forgery race = Race({}, {});
  ClaimPlace(race, 0);
  ExpectCaught(race);
}

TEST_P(ClaimedWinsTest, ByFinishFlag) {
  Forgery race = Race({}, {});
  race.EditSamples([&](int ms, int car, v1::RacerState& racer) {
    racer.clear_place();
    if (car == 0 && ms >= win_ms_ - 3'000) racer.set_finished(true);
  });
  ExpectCaught(race);
}

TEST_P(ClaimedWinsTest, ByLingeringUntilALateFinishOfItsOwnMaking) {
  Forgery race = Race({}, {.until_ms = 60'000});
  ClaimPlace(race, 0);
  race.EditSamples([&](int ms, int, v1::RacerState& racer) {
    racer.set_finished(ms > race.script().duration_ms + 30'000);
  });
  ExpectCaught(race);
}

TEST_P(ClaimedWinsTest, ByBeingTheOnlyOneWithPlaces) {
  Forgery race = Race(kPositionsOnly, {});
  ClaimPlace(race, 0);
  ExpectCaught(race, false);
}

TEST_P(ClaimedWinsTest, ByForgedPositions) {
  for (const bool holds_back_the_others : {false, true}) {
    Forgery race = Race(kPositionsOnly, kPositionsOnly);
    const int gain_ms = *race.script().cars[0].finish_ms - win_ms_ + 1'500;
    race.EditSamples([&](int ms, int car, v1::RacerState& racer) {
      const int shift_ms =
          static_cast<int>(gain_ms * std::clamp((ms - win_ms_ + 17'000) / 14'000.0, 0.0, 1.0));
      if (holds_back_the_others != (car == 0))
        Place(racer, race.script().CarAt(car, car == 0 ? ms + shift_ms : ms - shift_ms).position);
    });
    ExpectCaught(race);
  }
}

TEST_P(ClaimedWinsTest, ByLingeringToDriveFurtherLaps) {
  Forgery race = Race(kPositionsOnly, {.places = false, .until_ms = 70'000});
  const sim::Script& script = race.script();
  // Once the others have left, the cars drive the race's last two laps again, and the liar's sets off first.
  race.EditSamples([&](int ms, int car, v1::RacerState& racer) {
    const int driven_ms = ms - script.duration_ms - (car == 0 ? 500 : 12'000);
    if (driven_ms > 0)
      Place(racer, script.CarAt(car, *script.cars[car].finish_ms / 3 + 3'000 + driven_ms).position);
  });
  ExpectCaught(race);
}

TEST_P(ClaimedWinsTest, ExcludingTheLiarSettlesItAndKeepsItsName) {
  Forgery race = Race({}, {});
  ClaimPlace(race, 0);
  const v1::Match match = race.Match({.excluded = {{race.capture().header().stream_id(), 2}}});
  EXPECT_EQ(race.Places(match), race.Places(race.truth()));
  EXPECT_EQ(match.flag_count(), 0);
  for (int i = 0; i < match.racers_size(); ++i)
    EXPECT_EQ(match.racers(i).player_id(), race.truth().racers(i).player_id());
}

}  // namespace
}  // namespace blurlan::testing
