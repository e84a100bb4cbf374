#include "tests/party/session.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_format.h"
#include "agent/drain/convert.h"
#include "agent/ring/folder.h"
#include "agent/ring/reader.h"
#include "agent/sim/party/pc.h"
#include "tests/party/memory_server.h"
#include "tests/support/process.h"

namespace blurlan::testing {
namespace {

void Play(const sim::Instance& instance, int pc, Capture& capture) {
  const TempFolder folder;
  std::vector<std::u16string> names;
  for (int car = 0; car < instance.script().options.cars; ++car) {
    const std::string name = "Driver " + std::to_string(car);
    names.emplace_back(name.begin(), name.end());
  }
  {
    sim::Pc game({.ring_folder = folder.path(), .start_unix_ms = 1, .ring_bytes = 2 << 20});
    // Each PC samples on a beat of its own.
    for (int step = 0; step < 250 + 13 * pc; ++step) game.Step();
    game.game().StartRace(instance, names);
    while (game.game().racing()) game.Step();
    for (int step = 0; step < 100; ++step) game.Step();
  }
  std::string error;
  const auto reader = ring::Reader::Open(ring::ListRings(folder.path()).at(0), &error);
  if (reader == nullptr) throw std::runtime_error(error);
  for (const ring::Record& record : reader->Read(0, 1 << 20).records)
    capture.Add(record.at_ms, drain::ToRecord(record));
}

std::string OrderDifference(const Session& session, const v1::Match& match) {
  const std::vector<sim::Car>& cars = session.script.cars;
  for (int car = 0; car < std::ssize(cars); ++car) {
    const v1::Racer& racer = session.RacerOf(match, car);
    if (racer.ending() != v1::ENDING_FINISHED + static_cast<int>(cars[car].ending) ||
        racer.has_place() != cars[car].place.has_value()) {
      return absl::StrFormat("car %d has %s and place %d", car, v1::Ending_Name(racer.ending()),
                             racer.place());
    }
    for (int other = 0; other < std::ssize(cars) && racer.has_place(); ++other) {
      const v1::Racer& rival = session.RacerOf(match, other);
      const bool flagged = std::ranges::any_of(match.open_questions(), [&](const v1::OpenQuestion& question) {
        return question.racer() == racer.id() && question.rival() == rival.id();
      });
      if (!flagged && racer.place() < rival.place() && cars[car].place > cars[other].place) {
        return absl::StrFormat("car %d is wrongly ahead of car %d", car, other);
      }
    }
  }
  return "";
}

std::string HitDifference(const Session& session, const v1::Match& match) {
  const auto id = [&](int car) { return session.RacerOf(match, car).id(); };
  const int pcs = static_cast<int>(session.captures.size());
  std::map<std::string, int> balance;
  constexpr char kHit[] = "hit %d from racer %d on %d, damage %d, wrecked %d";
  for (const sim::Hit& hit : session.script.hits) {
    bool seen = false;
    for (int pc = 0; pc < pcs; ++pc) {
      seen |= hit.at_ms <= sim::Instance(session.script, pc).end_ms() &&
              (session.sight == sim::Sight::kAllHits || hit.firer == pc || hit.victim == pc);
    }
    if (seen)
      ++balance[absl::StrFormat(kHit, hit.serial, id(hit.firer), id(hit.victim), hit.damage, hit.wrecked)];
  }
  for (const v1::Hit& hit : match.hits()) {
    --balance[absl::StrFormat(kHit, hit.serial(), hit.firer(), hit.victim(), hit.damage(), hit.wrecked())];
  }
  for (const sim::Wreck& wreck : session.script.wrecks)
    ++balance[absl::StrFormat("wreck of racer %d", id(wreck.victim))];
  for (const v1::Wreck& wreck : match.wrecks())
    --balance[absl::StrFormat("wreck of racer %d", wreck.victim())];
  std::string differences;
  for (const auto& [fact, count] : balance) {
    if (count != 0) differences += (count > 0 ? "missing: " : "extra: ") + fact + "; ";
  }
  return differences;
}

}  // namespace

sim::RaceOptions SessionOptions(uint64_t seed, int cars) {
  return {.seed = seed,
          .cars = cars,
          .laps = 3,
          .route_seed = seed,
          .length_m = 800,
          .cool_down_ms = 4'000,
          .pickups_per_minute = 10,
          .collisions_per_minute = 3,
          .loading_ms = 4'000,
          .winner_screen_ms = 3'000,
          .results_ms = 5'000,
          .timers = true};
}

Session::Session(const sim::RaceOptions& options, int pcs, sim::Sight sight)
    : script(sim::MakeScript(options)), sight(sight) {
  Party party;
  for (int pc = 0; pc < pcs; ++pc)
    Play(sim::Instance(script, pc, sight), pc, party.captures[party.AddPc("")]);
  captures = std::move(party.captures);
}

v1::Match Session::Match() const {
  const std::vector<v1::Match> matches = Reconcile(captures);
  if (matches.size() != 1) throw std::runtime_error(std::to_string(matches.size()) + " matches");
  return matches[0];
}

const v1::Racer& Session::RacerOf(const v1::Match& match, int car) const {
  for (int pc = 0; pc < std::ssize(captures); ++pc) {
    const auto is_it = [&](const v1::Seat& seat) {
      return seat.stream_id() == captures[pc].header().stream_id() &&
             std::cmp_equal(seat.index(), sim::Instance(script, pc).IndexOf(car));
    };
    for (const v1::Racer& racer : match.racers()) {
      if (std::ranges::any_of(racer.seats(), is_it)) return racer;
    }
  }
  throw std::runtime_error("no racer is car " + std::to_string(car));
}

std::string Session::Differences(const v1::Match& match) const {
  if (match.racers_size() != script.options.cars) return absl::StrFormat("%d racers", match.racers_size());
  for (const v1::Flag& flag : match.flags()) {
    if (flag.kind() != v1::Flag::KIND_PHOTO_FINISH) return flag.text();
  }
  return OrderDifference(*this, match) + HitDifference(*this, match);
}

}  // namespace blurlan::testing
