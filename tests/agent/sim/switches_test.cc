// What the real capture code records of a simulated game, under each switch for something unknown.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "agent/ring/folder.h"
#include "agent/ring/reader.h"
#include "agent/sim/party/pc.h"
#include "tests/agent/ring/outline.h"
#include "tests/support/process.h"

namespace blurlan::sim {
namespace {

using testing::All;
using ::testing::ElementsAre;

class Switches : public ::testing::Test {
 protected:
  static constexpr int kOwnCar = 1;

  // A record's time is then the script's.
  void Play(const RaceOptions& options) {
    instance_.emplace(script_.emplace(MakeScript(options)), kOwnCar);
    const testing::TempFolder rings;
    Pc pc({.ring_folder = rings.path(), .ring_bytes = 1 << 20});
    pc.game().StartRace(*instance_, {u"A", u"B", u"C", u"D", u"E"});
    while (pc.game().racing()) pc.Step();
    std::string error;
    records_ = ring::Reader::Open(ring::ListRings(rings.path()).at(0), &error)->Read(0, SIZE_MAX).records;
  }

  template <typename Body>
  std::vector<std::pair<int, Body>> Timed() const {
    std::vector<std::pair<int, Body>> bodies;
    for (const ring::Record& record : records_) {
      if (const auto* body = std::get_if<Body>(&record.body)) bodies.emplace_back(record.at_ms, *body);
    }
    return bodies;
  }
  std::vector<uint32_t> Counts() const {
    std::vector<uint32_t> counts;
    for (const ring::RaceStart& start : All<ring::RaceStart>(records_)) counts.push_back(start.racer_count);
    return counts;
  }
  // The first byte of each item, in each record of the lead.
  std::vector<std::string> FirstBytes(const std::string& lead) const {
    std::vector<std::string> values;
    for (const std::vector<std::string>& items : testing::Values(records_, lead)) {
      values.emplace_back();
      for (const std::string& item : items) values.back() += item.at(0);
    }
    return values;
  }

  std::optional<Script> script_;
  std::optional<Instance> instance_;
  std::vector<ring::Record> records_;
};

TEST_F(Switches, CarsLoadOneByOneAndTheModeComesLate) {
  Play({.cars = 4,
        .loading_ms = 2000,
        .mode = Mode::kMotorMash,
        .arena_ms = 1000,
        .load_one_by_one = true,
        .late_mode = true});
  EXPECT_THAT(Counts(), ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(Timed<ring::RaceStart>().back().first, 1520);  // The hook notices in the next tick.
  EXPECT_EQ(All<ring::RaceStart>(records_).back().mode, 15);
  EXPECT_THAT(FirstBytes("mode"), ElementsAre("\x0f", "\x0f", "\x0f", "\x0f", "\x1c"));
}

TEST_F(Switches, ARemovedLeaverClosesUpTheNumbersOfSamplesAndHits) {
  const Script plain = MakeScript({.cars = 5});
  const int leaver = Instance(plain, kOwnCar).CarOf(2);
  Play({.cars = 5, .quits = {{leaver, 5000}}, .leaver = Leaver::kRemoved});
  EXPECT_THAT(Counts(), ElementsAre(5, 4));
  const int removed_ms = Timed<ring::RaceStart>().back().first;
  EXPECT_EQ(removed_ms, script_->cars[leaver].quit_ms.value() + 600);
  const auto car_of = [&](int index, int at_ms) {
    return instance_->CarOf(index + (at_ms >= removed_ms && index >= 2));
  };
  for (const auto& [at_ms, sample] : Timed<ring::Sample>()) {
    for (const ring::RacerSample& racer : sample.racers) {
      const CarState truth =
          script_->CarAt(car_of(static_cast<int>(racer.index), at_ms), at_ms / kTickMs * kTickMs);
      ASSERT_EQ(racer.position.value().x, truth.position.x) << at_ms;
      ASSERT_EQ(racer.health, truth.health) << at_ms;
    }
  }
  size_t hits = 0;
  for (const auto& [at_ms, event] : Timed<ring::Event>()) {
    if (event.id != kHitEvent) continue;
    const Hit& hit = script_->hits.at(hits++);
    EXPECT_EQ(car_of(event.payload[8], at_ms), hit.firer);
    EXPECT_EQ(car_of(event.payload[9], at_ms), hit.victim);
    EXPECT_EQ(event.victim_health, hit.health_after);
  }
  EXPECT_EQ(hits, script_->hits.size());
  EXPECT_THAT(FirstBytes("member_count"), ElementsAre("\5", "\4"));
}

TEST_F(Switches, ALeaverAndTheFinishersMayVanishOrStay) {
  RaceOptions options = {.quits = {{0, 0}}};
  Play(options);
  const ring::Sample parked = All<ring::Sample>(records_).back();
  for (const auto& racer : parked.racers) EXPECT_TRUE(racer.position && racer.health);

  options.finisher = Finisher::kVanishes;
  options.leaver = Leaver::kVanishes;
  Play(options);
  EXPECT_THAT(Counts(), ElementsAre(3));
  for (const auto& [at_ms, sample] : Timed<ring::Sample>()) {
    for (const ring::RacerSample& racer : sample.racers) {
      const int car = instance_->CarOf(static_cast<int>(racer.index));
      const bool there = car == 0 ? at_ms < 600 : at_ms <= script_->cars[car].finish_ms;
      ASSERT_EQ(racer.position.has_value(), there) << at_ms;
      ASSERT_EQ(racer.health.has_value(), there) << at_ms;
    }
  }
}

TEST_F(Switches, OnlyOtherCarsAreLate) {
  Play({.health_lag_ms = 100, .position_lag_ms = 60});
  for (const auto& [at_ms, sample] : Timed<ring::Sample>()) {
    for (int index = 0; index < 3; ++index) {
      const auto earlier = [&, now_ms = at_ms](int ms) {
        return script_->CarAt(instance_->CarOf(index), now_ms - (index == 0 ? 0 : ms));
      };
      ASSERT_EQ(sample.racers[index].position.value().x, earlier(60).position.x);
      ASSERT_EQ(sample.racers[index].health, earlier(100).health);
    }
  }
  const std::vector<Message> messages = instance_->Messages();
  const std::vector<ring::Event> events = All<ring::Event>(records_);
  ASSERT_EQ(events.size(), messages.size());
  int stale = 0;
  for (size_t n = 0; n < events.size(); ++n) {
    const std::optional<Hit>& hit = messages[n].hit;
    if (!hit) continue;
    EXPECT_EQ(events[n].victim_health, messages[n].victim_health);
    stale += messages[n].victim_health != hit->health_after;
    EXPECT_TRUE(hit->victim != kOwnCar || messages[n].victim_health == hit->health_after);
  }
  EXPECT_GT(stale, 5);
}

TEST_F(Switches, AFrozenGameIsSilentAndThenSendsAllThatItMissed) {
  Play({.cars = 5, .freezes = {{kOwnCar, 4000, 3000}}});
  for (const ring::Record& record : records_) EXPECT_TRUE(record.at_ms < 4000 || record.at_ms >= 7000);
  size_t hits = 0;
  int late = 0;
  for (const auto& [at_ms, event] : Timed<ring::Event>()) {
    if (event.id != kHitEvent) continue;
    const Hit& hit = script_->hits.at(hits++);
    EXPECT_EQ(at_ms, hit.at_ms >= 4000 && hit.at_ms < 7000 ? 7000 : hit.at_ms);
    EXPECT_EQ(event.victim_health, hit.health_after);
    late += at_ms != hit.at_ms;
  }
  EXPECT_EQ(hits, script_->hits.size());
  EXPECT_GT(late, 3);

  const Instance other(*script_, 0);
  const auto shown_x = [&](int at_ms) { return other.RacerAt(other.IndexOf(kOwnCar), at_ms).position.x; };
  EXPECT_EQ(shown_x(6980), shown_x(3980));
  EXPECT_EQ(shown_x(7000), script_->CarAt(kOwnCar, 7000).position.x);
}

TEST_F(Switches, AFilledTableEndsWithTheResultAtEitherAddressAndAnyWidth) {
  for (const auto& [pointed, bytes] : {std::pair(false, 1), {true, 2}, {false, 4}}) {
    Play({.cars = 5,
          .quits = {{4, 9000}},
          .timers = true,
          .visible_timer_ms = 2000,
          .slow_cars = {{0, 10}},
          .table = Table::kFilled,
          .table_pointed = pointed,
          .table_field_bytes = bytes});
    std::vector<std::string> result(20, std::string(8, '\0'));
    for (int car = 0; car < 5; ++car) {
      const int place = script_->cars[car].place.value_or(5);
      result[place - 1][0] = static_cast<char>(place);
      result[place - 1][bytes] = static_cast<char>(instance_->IndexOf(car));
    }
    EXPECT_EQ(script_->cars[0].place, 4);
    const auto tables = testing::Values(records_, pointed ? "results_pointed" : "results");
    EXPECT_GT(tables.size(), 3);
    EXPECT_EQ(tables.back(), result);
    EXPECT_EQ(testing::Values(records_, pointed ? "results" : "results_pointed").size(), 1);
  }
}

TEST_F(Switches, TheLobbyListsThePlayersInTheOrderOfCarsOrOfJoining) {
  RaceOptions options = {
      .cars = 7, .mods = {{kOwnCar, Mod::kIronFist}}, .ai_cars = 2, .lobby_order = LobbyOrder::kCars};
  const auto slots_by_name = [&] {
    std::string slots(5, '?');
    for (int n = 0; n < 5; ++n)
      slots.at(FirstBytes("member_name")[0][n] - 'A') = FirstBytes("member_slot")[0][n];
    return slots;
  };
  Play(options);
  std::string by_car;
  for (const int car : instance_->SeatsAt(0)) by_car += std::string(car < 5, static_cast<char>('A' + car));
  EXPECT_THAT(FirstBytes("member_name"), ElementsAre(by_car));
  EXPECT_THAT(FirstBytes("member_mods"), ElementsAre(std::string("\2\0\0\0\0", 5)));
  EXPECT_EQ(FirstBytes("member_state").front(), std::string(5, 16));
  EXPECT_EQ(FirstBytes("member_state").back(), std::string(5, 17));
  const std::string slots = slots_by_name();
  EXPECT_THAT(slots, ::testing::UnorderedElementsAre(0, 1, 2, 3, 4));
  for (const Member& member : Instance(*script_, 3).LobbyAt(0)) EXPECT_EQ(member.slot, slots.at(member.car));

  options.lobby_order = LobbyOrder::kJoined;
  Play(options);
  EXPECT_EQ(slots_by_name(), slots);
  EXPECT_EQ(FirstBytes("member_name")[0][0], 'B');
  EXPECT_NE(FirstBytes("member_name")[0], by_car);
  EXPECT_TRUE(std::ranges::is_sorted(FirstBytes("member_slot")[0].substr(1)));
}

}  // namespace
}  // namespace blurlan::sim
