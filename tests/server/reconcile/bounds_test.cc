// Streams within the limits that no game would write. Work that grew with the square of these would never
// end.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/server/reconcile/small_race.h"

namespace blurlan::testing {
namespace {

using enum sim::Powerup;

uint32_t BadRecords(const v1::Match& match) {
  return match.views(0).bad_records() + match.views(1).bad_records();
}

TEST(BoundsTest, HitsUnderOneSerialAllCountUpToTheMostThatARaceMayHave) {
  SmallRace race(2, 2);
  std::vector<Capture> captures = race.Captures();
  for (int pc = 0; pc < 2; ++pc) {
    captures[pc].records.pop_back();
    for (int n = 0; n < 50'000; ++n) {
      captures[pc].Add(30'000 + n * 200, HitRecord(7, kBolt, race.Seat(pc, 0), race.Seat(pc, 1), 60'000 - n));
    }
  }
  const v1::Match match = SmallRace::Only(Reconcile(captures));
  EXPECT_EQ(match.hits_size(), 50'000);
  EXPECT_EQ(match.hits().rbegin()->witnesses(), 2);
  EXPECT_EQ(BadRecords(match), 8);
}

TEST(BoundsTest, AFloodUnderOneSerialIsCutShortAndBlocksNothing) {
  SmallRace race(2, 2);
  for (int n = 0; n < 20'000; ++n) race.Report(6'000, 7, kBolt, 0, 1, 1 + n);
  race.Hit(7'000, 8, kShunt, 1, 0, 500);
  const v1::Match match = race.Match();
  EXPECT_EQ(SmallRace::Racer(match, 0).totals().hits_landed(), 64);
  EXPECT_EQ(SmallRace::Racer(match, 1).totals().damage_dealt(), 100);
  EXPECT_EQ(BadRecords(match), 2 * (20'000 - 64));
}

TEST(BoundsTest, AFloodOfDisputedHitsInOneMomentMakesFewFlags) {
  SmallRace race(2, 2);
  for (int n = 0; n < 60; ++n) race.Report(4'100 + n * 400, 500 + n, kNitro, 0, 0, 600);
  for (int n = 0; n < 40'000; ++n) {
    for (int pc = 0; pc < 2; ++pc) race.Report(29'000, 1'000 + n, kBolt, pc, 1, 300, {pc});
  }
  const std::vector<Capture> captures = race.Captures();
  const v1::Match match = SmallRace::Only(Reconcile(
      captures,
      {.regroupings = {
           {{{captures[0].header().stream_id(), 2}, {captures[1].header().stream_id(), 2}}, true}}}));
  EXPECT_EQ(match.withheld_hits_size(), 80'000);
  EXPECT_LE(match.flag_count(), 3);
}

TEST(BoundsTest, HealthThatFlickersAndCarsThatLeapInEverySample) {
  std::vector<Capture> captures = SmallRace(2, 2).Captures();
  for (Capture& capture : captures) {
    capture.records.pop_back();
    sim::Random dice(1, 0);
    for (int n = 0; n < 101'000; ++n) {
      v1::Record record;
      for (int index = 0; index < 2; ++index) {
        v1::RacerState& racer = *record.mutable_sample()->add_racers();
        racer.set_index(index);
        racer.set_health(n / 2 % 600);
        racer.mutable_position()->set_x(static_cast<float>(dice.Below(25) + n % 50));
        racer.mutable_position()->set_z(static_cast<float>(dice.Below(200)));
      }
      capture.Add(30'000 + n * 50, record);
    }
    v1::Record end;
    end.mutable_race_end();
    capture.Add(capture.records.back().at_ms(), end);
  }
  const v1::Match match = SmallRace::Only(Reconcile(captures));
  EXPECT_EQ(BadRecords(match), 2 * (101'000 + 151 - 100'000));
  EXPECT_LE(match.replay().frame_count(), 2'400);
  EXPECT_LE(match.flag_count(), 60);
}

TEST(BoundsTest, AStreamOfManyLikeRacesIsThatManyMatches) {
  Party party;
  Capture& capture = party.captures[party.AddPc("Ada")];
  v1::Record start;
  start.mutable_race_start()->set_racer_count(20);
  for (int n = 0; n < 500; ++n) {
    capture.Add(n * 1'000, start);
    capture.Add(n * 1'000 + 10, HitRecord(1, kBolt, 0, 1, 549));
  }
  EXPECT_EQ(Reconcile(party.captures).size(), 500);
}

// Each kind of bad record, just before a hit that must still have both witnesses and its damage.
TEST(BadRecordsTest, EachKindIsCountedOnceAndBlocksNothing) {
  const auto sample = [](const std::function<void(v1::RacerState&)>& edit) {
    v1::Record record;
    record.mutable_sample()->add_racers()->set_index(0);
    v1::RacerState& racer = *record.mutable_sample()->add_racers();
    racer.set_index(1);
    edit(racer);
    return record;
  };
  const auto hit = [](const std::function<void(std::string&)>& edit) {
    v1::Record record = HitRecord(5, kBolt, 0, 1, 1);
    edit(*record.mutable_event()->mutable_payload());
    return record;
  };
  std::vector<std::pair<v1::Record, int64_t>> cases;
  for (const v1::Record& record :
       {hit([](auto& bytes) { bytes[0] = 'x'; }), hit([](auto& bytes) { bytes[4] = 0x20; }),
        hit([](auto& bytes) { bytes.resize(12); }), hit([](auto& bytes) { bytes.clear(); }),
        HitRecord(5, kBolt, 200, 1, 1), HitRecord(5, kBolt, 0, 200, 1),
        sample([](auto& racer) { racer.set_index(200); }), sample([](auto& racer) { racer.set_index(0); }),
        sample([](auto& racer) { racer.set_health(-1); }), sample([](auto& racer) { racer.set_place(200); }),
        sample([](auto& racer) { racer.mutable_position()->set_x(NAN); }),
        sample([](auto& racer) { racer.mutable_position()->set_y(INFINITY); }),
        sample([](auto& racer) { racer.mutable_position()->set_z(1e30F); })}) {
    cases.emplace_back(record, 9'800);
  }
  for (const int64_t at_ms :
       {INT64_MIN, int64_t{10}, int64_t{15'000}, int64_t{50'000}, int64_t{9'000'000}, INT64_MAX}) {
    cases.emplace_back(HitRecord(5, kBolt, 0, 1, 1), at_ms);
    cases.emplace_back(sample([](auto&) {}), at_ms);
  }
  for (auto& [record, at_ms] : cases) {
    record.set_at_ms(at_ms);
    SCOPED_TRACE(record.ShortDebugString());
    SmallRace race(2, 2);
    race.Hit(10'100, 1, kShunt, 0, 1, 501);
    std::vector<Capture> captures = race.Captures();
    std::vector<v1::Record>& records = captures[0].records;
    records.insert(std::ranges::find(records, 10'000, &v1::Record::at_ms), record);
    captures[0].Renumber();
    const v1::Match match = SmallRace::Only(Reconcile(captures));
    EXPECT_EQ(BadRecords(match), 1);
    ASSERT_EQ(match.hits_size() + match.withheld_hits_size(), 5);
    EXPECT_EQ(std::pair(match.hits(4).witnesses(), match.hits(4).damage()), std::pair(2U, 100U));
    EXPECT_EQ(match.duration_ms(), SmallRace::kEndMs);
  }
}

TEST(MistakenIdentityTest, AHoleOverARacesEndAndTheNextStartDoesNotJoinThem) {
  Party party;
  const std::vector<Entrant> entrants = party.AddEntrants(2);
  const int first_ms = party.AddRace({.seed = 1}, entrants).script.duration_ms;
  const auto end = std::ssize(party.captures[0].records);
  party.AddRace({.seed = 2, .first_serial = 500}, entrants, 50'000);
  const Capture whole = party.captures[0];
  party.captures[0].records.erase(party.captures[0].records.begin() + end - 2,
                                  party.captures[0].records.begin() + end + 1);
  MemoryServer server;
  for (const Capture& capture : party.captures) server.Store(capture);
  server.Advance();
  ASSERT_EQ(server.Matches().size(), 2);
  EXPECT_EQ(std::ranges::max(server.Matches(), {}, &v1::Match::views_size).duration_ms(), first_ms);
  server.Store(whole);
  server.Advance();
  EXPECT_EQ(party.Differences(server.Matches()), "");
}

TEST(MistakenIdentityTest, RacesThatDifferOnlyInTheirSerialsStayApart) {
  Party party;
  party.AddRace({}, party.AddEntrants(2, {.positions = false}));
  party.AddRace({.first_serial = 5'000}, party.AddEntrants(2, {.positions = false}));
  EXPECT_EQ(party.Differences(Reconcile(party.captures)), "");
}

}  // namespace
}  // namespace blurlan::testing
