#include <algorithm>
#include <map>
#include <sstream>

#include "agent/ring/folder.h"
#include "agent/ring/reader.h"
#include "agent/sim/instance.h"
#include "tests/bench/game/hook_race.h"
#include "tests/bench/game/rows.h"
#include "tests/bench/report.h"

namespace blurlan::bench {
namespace {

constexpr double kFrameNs = 1e9 / 60;

using Timings = std::map<std::string, std::vector<double>>;  // In nanoseconds, by kind.

void CheckRing(const std::filesystem::path& folder, int seconds, Timings& timings) {
  const std::vector<std::filesystem::path> rings = ring::ListRings(folder);
  std::string error = "the hook made no ring";
  const std::unique_ptr<ring::Reader> reader = rings.empty() ? nullptr : ring::Reader::Open(rings[0], &error);
  Require(reader != nullptr, error);
  Require(reader->state().drops.total() == 0, "the hook dropped records");

  size_t samples = 0;
  std::vector<ring::Event> events;
  for (const ring::Record& record : reader->Read(0, SIZE_MAX).records) {
    if (const auto* event = std::get_if<ring::Event>(&record.body)) events.push_back(*event);
    if (const auto* sample = std::get_if<ring::Sample>(&record.body)) {
      const auto whole = [](const ring::RacerSample& racer) { return racer.health && racer.position; };
      Require(std::ranges::count_if(sample->racers, whole) == sim::kMaxCars, "a sample lacks a car");
      ++samples;
    }
  }
  // A few more may be taken among the ignored events, where they are not timed.
  Require(samples >= timings["sample"].size(), "a sample did not reach the ring");

  const sim::Script script = sim::MakeScript(HookRace());
  std::vector<sim::Message> sent = sim::Instance(script, 0).Messages();
  std::erase_if(sent, [&](const sim::Message& message) { return message.at_ms >= seconds * 1000; });
  const auto last_hit =
      std::find_if(sent.rbegin(), sent.rend(), [](const auto& message) { return message.hit; });
  Require(last_hit != sent.rend(), "the race had no hit");
  sent.insert(sent.end(), size_t{kBursts} * kHitsInBurst, sim::Message(*last_hit));
  const auto same = [](const sim::Message& message, const ring::Event& event) {
    if (!message.hit) return event.id == message.event_id;
    return event.victim_health &&
           event.payload == std::string(message.payload.begin(), message.payload.end());
  };
  Require(std::ranges::equal(sent, events, same), "the ring's events are not those that were sent");
}

void PrintCost(const std::string& what, const std::vector<double>& times_ns, double unhooked_ns,
               int target_us) {
  const double median_ns = Percentile(times_ns, 0.5);
  Print({what, Figure(median_ns / 1000, "µs") + "; p99 " + Figure(Percentile(times_ns, 0.99) / 1000, "µs"),
         Figure(100 * median_ns / kFrameNs, "%") + " of a 60 fps frame; the unhooked send " +
             Figure(unhooked_ns / 1000, "µs"),
         "under " + std::to_string(target_us) + " µs", median_ns < target_us * 1000});
}

}  // namespace

void MeasureHook(const testing::Wine& wine, bool small) {
  const int seconds = small ? 6 : 20;
  Progress("Timing the hook for " + std::to_string(seconds) + " s of a race");
  const testing::GameFolder game(wine, "hook_timer.exe");
  game.Install("blurlan_hook.dll", "blurlan_hook.dll");
  const testing::Outcome outcome = testing::RunToEnd(
      game.Run({{std::to_string(seconds)}, "", {"BLURLAN_RINGS=" + testing::WindowsPath(game / "rings")}}));
  Require(outcome.exit_code == 0, "the hook did not load, or the game missed an event");
  Timings timings;
  std::istringstream lines(outcome.output);
  for (std::string line, kind; std::getline(lines, line);) {
    if (double time_ns = 0; std::istringstream(line) >> kind >> time_ns) timings[kind].push_back(time_ns);
  }
  CheckRing(game / "rings", seconds, timings);

  const double unhooked_ns = Percentile(timings["unhooked"], 0.5);
  const double ignored_ns = Percentile(timings["ignored"], 0.5);
  Print({"the hooked send under Wine, for an ignored event", Figure(ignored_ns, "ns"),
         "the unhooked send " + Figure(unhooked_ns, "ns"), "at most 10 ns more",
         ignored_ns <= unhooked_ns + 10});
  const double unhooked_in_race_ns = Percentile(timings["unhooked-in-race"], 0.5);
  PrintCost("a hit, one after another", timings["hit-in-burst"], unhooked_ns, 1);
  PrintCost("a hit, at the pace of a race", timings["hit"], unhooked_in_race_ns, 1);
  PrintCost("one 20-car sample, at the pace of a race", timings["sample"], unhooked_in_race_ns, 20);
}

}  // namespace blurlan::bench
