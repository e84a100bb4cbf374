#include "agent/sim/party/party.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "agent/ring/folder.h"
#include "agent/ring/reader.h"
#include "agent/sim/instance.h"
#include "agent/sim/party/schedule.h"
#include "tests/support/process.h"

namespace blurlan::sim {
namespace {

using ::testing::HasSubstr;

constexpr int64_t kNowUnixMs = 1'800'000'000'000;
constexpr char kProgram[] = BLURLAN_BIN_DIR "/blurlan-sim";

struct View {
  ring::RaceStart start;
  int64_t start_unix_ms = 0;
  int64_t end_unix_ms = 0;
  std::vector<ring::Event> events;
  std::vector<ring::Sample> samples;
  std::map<std::string, std::vector<std::string>> leads;  // The last items of each.
};

struct Stream {
  ring::State state;
  std::vector<View> views;
};

// Empty until the PC has a ring.
Stream ReadStream(const std::filesystem::path& rings, int pc) {
  const auto paths = ring::ListRings(rings / ("pc-" + std::to_string(pc + 1)));
  if (paths.empty()) return {};
  std::string error;
  const auto reader = ring::Reader::Open(paths[0], &error);
  if (reader == nullptr) throw std::runtime_error(error);
  Stream stream = {reader->state()};
  for (const ring::Record& record : reader->Read(0, 1'000'000).records) {
    const int64_t unix_ms = reader->identity().start_unix_ms + record.at_ms;
    if (const auto* start = std::get_if<ring::RaceStart>(&record.body))
      stream.views.push_back({*start, unix_ms});
    View& view = stream.views.at(stream.views.size() - 1);
    if (const auto* event = std::get_if<ring::Event>(&record.body)) view.events.push_back(*event);
    if (const auto* sample = std::get_if<ring::Sample>(&record.body)) view.samples.push_back(*sample);
    if (const auto* lead = std::get_if<ring::Lead>(&record.body)) view.leads[lead->name] = lead->items;
    if (std::holds_alternative<ring::RaceEnd>(record.body)) view.end_unix_ms = unix_ms;
  }
  return stream;
}

void ExpectViewShows(const View& view, const Instance& instance) {
  const Script& script = instance.script();
  EXPECT_EQ(view.start.racer_count, script.cars.size());
  EXPECT_EQ(view.start.laps, script.options.laps);

  const std::vector<Message> messages = instance.Messages();
  ASSERT_EQ(view.events.size(), messages.size());
  for (size_t i = 0; i < messages.size(); ++i) {
    EXPECT_EQ(view.events[i].payload, std::string(messages[i].payload.begin(), messages[i].payload.end()));
    if (const std::optional<Hit>& hit = messages[i].hit) {
      EXPECT_EQ(view.events[i].victim_health, hit->health_after);
      EXPECT_EQ(view.events[i].victim_shielded, hit->shielded);
    }
  }

  ASSERT_FALSE(view.samples.empty());
  for (int index = 0; index < script.options.cars; ++index) {
    const CarState last = instance.RacerAt(index, instance.end_ms());
    const ring::RacerSample& seen = view.samples.back().racers.at(index);
    EXPECT_TRUE(seen.position.has_value());
    EXPECT_FALSE(seen.place || seen.finished) << "The shipped profile has neither.";
    // The others were still racing when a quitter left.
    if (instance.end_ms() == script.duration_ms) {
      EXPECT_EQ(seen.health, last.health);
    }
  }
  EXPECT_EQ(view.leads.at("results"), std::vector(20, std::string(8, '\0')));
  EXPECT_EQ(view.leads.at("member_name").size(), instance.LobbyAt(instance.end_ms()).size());
}

TEST(Party, EachRingHoldsItsPcsViewOfEveryRaceWithTheFinishedOnesJustBeforeNow) {
  const testing::TempFolder rings;
  const PartyOptions options = {
      .rings = rings.path(), .pcs = 4, .finished_races = 3, .live_races = 1, .seed = 5};
  std::vector<std::string> lines;
  RunParty(options, {kNowUnixMs, [](int64_t) { return true; },
                     [&](const std::string& line) { lines.push_back(line); }});
  EXPECT_EQ(lines.size(), 4U);

  for (int pc = 0; pc < options.pcs; ++pc) {
    const Stream stream = ReadStream(rings.path(), pc);
    EXPECT_TRUE(stream.state.closed);
    EXPECT_EQ(stream.state.drops.total(), 0U);
    size_t races_driven = 0;
    for (int number = 0; number < 4; ++number) {
      const Heat heat = PlanHeat(options.seed, options.pcs, number);
      const auto seat = std::find(heat.pcs.begin(), heat.pcs.end(), pc);
      if (seat == heat.pcs.end()) continue;
      const View& view = stream.views.at(races_driven++);
      EXPECT_EQ(view.start.player, PlayerName(pc));
      ExpectViewShows(view, Instance(heat.script, static_cast<int>(seat - heat.pcs.begin())));
      EXPECT_EQ(view.end_unix_ms <= kNowUnixMs, number < 3);
      EXPECT_EQ(view.start_unix_ms > kNowUnixMs, number == 3);
      EXPECT_GT(view.start_unix_ms, kNowUnixMs - (3 - number) * 140'000);
    }
    EXPECT_EQ(stream.views.size(), races_driven);
  }
}

TEST(Party, HasVariedRostersWithAiCarsStragglersAndLeavers) {
  std::set<size_t> player_counts;
  std::set<size_t> ai_counts;
  std::map<Ending, int> endings;
  for (int number = 0; number < 100; ++number) {
    const Heat heat = PlanHeat(1, 8, number);
    player_counts.insert(heat.pcs.size());
    ai_counts.insert(heat.script.cars.size() - heat.pcs.size());
    for (const Car& car : heat.script.cars) ++endings[car.ending];
    EXPECT_GE(heat.script.duration_ms, 75'000);
    EXPECT_LE(heat.script.duration_ms, 130'000);
  }
  EXPECT_THAT(endings[Ending::kTimedOut], ::testing::AllOf(::testing::Ge(10), ::testing::Le(45)));
  EXPECT_THAT(endings[Ending::kLeft], ::testing::AllOf(::testing::Ge(10), ::testing::Le(30)));
  EXPECT_THAT(player_counts, ::testing::ElementsAre(6, 7, 8));
  EXPECT_THAT(ai_counts, ::testing::ElementsAre(0, 1, 2, 3));
  EXPECT_EQ(PlanHeat(1, kMaxPcs, 0).script.cars.size(), 20U);
}

TEST(SimProgram, RacesOnAfterTheFinishedRacesAndClosesItsRingsOnSigterm) {
  const testing::TempFolder rings;
  testing::Process sim({{kProgram, "--rings", rings.path(), "--pcs", "2", "--finished", "1"}});
  ASSERT_TRUE(testing::Eventually([&] { return ReadStream(rings.path(), 1).views.size() >= 2; }));
  EXPECT_EQ(sim.Stop(), 0);
  EXPECT_THAT(sim.Output(), HasSubstr("race 1: "));
  const Stream stream = ReadStream(rings.path(), 1);
  EXPECT_TRUE(stream.state.closed);
  EXPECT_EQ(stream.views.back().start.player, "Zündkerze_Zoë");
  EXPECT_NE(stream.views.back().end_unix_ms, 0);
}

TEST(SimProgram, AProfileAddsPlacesAndAFlagFillsTheTable) {
  const testing::TempFolder folder;
  const std::string profile = BLURLAN_SOURCE_DIR "/agent/sim/sim.profile";
  const testing::Outcome outcome =
      testing::RunToEnd({{kProgram, "--rings", folder / "rings", "--pcs", "1", "--finished", "1", "--races",
                          "0", "--profile", profile, "--table", "filled"}});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.output;
  const View view = ReadStream(folder / "rings", 0).views.at(0);
  const uint32_t place = view.samples.back().racers.at(0).place.value();
  EXPECT_EQ(view.leads.at("results").at(place - 1), static_cast<char>(place) + std::string(7, '\0'));
}

TEST(SimProgram, SaysWhatItCannotUse) {
  const testing::TempFolder folder;
  testing::WriteFile(folder / "file", "racer.plaice = 1\n");
  const auto expect_refusal = [&](const std::string& flag, const std::string& value,
                                  const std::string& words) {
    const testing::Outcome outcome =
        testing::RunToEnd({{kProgram, "--rings", folder / "rings", flag, value}});
    EXPECT_NE(outcome.exit_code, 0);
    EXPECT_THAT(outcome.output, HasSubstr(words));
  };
  expect_refusal("--pcs", "21", "--pcs must be from 1 to 20");
  expect_refusal("--races", "-1", "needs a whole number");
  expect_refusal("--table", "full", "--table is empty, filled, rubbish or unreadable");
  expect_refusal("--rings", folder / "file", "Cannot create a ring in");
  expect_refusal("--profile", folder / "file", "racer.plaice");
}

}  // namespace
}  // namespace blurlan::sim
