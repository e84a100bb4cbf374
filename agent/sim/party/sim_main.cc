// blurlan-sim: a simulated LAN party, for the demo.

#include <algorithm>
#include <chrono>
#include <csignal>
#include <iostream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "agent/sim/flags.h"
#include "agent/sim/party/party.h"

namespace blurlan::sim {
namespace {

constexpr char kUsage[] = R"(Usage: blurlan-sim --rings DIR [options]

Races a simulated LAN party through the real capture code, and prints a line after each race.

  --rings DIR     gets one ring folder for each PC's agent: DIR/pc-1, DIR/pc-2, ...
  --pcs N         PCs at the party, 1 to 20 (8)
  --finished N    races to play at once, dated just before now (4)
  --races N       races to play in real time after those (until SIGINT or SIGTERM)
  --seed N        the same seed gives the same races (a new one each time)
  --profile FILE  overrides the shipped profile; agent/sim/sim.profile adds the simulator's own places
  --table STATE   the game's results table: empty, filled, rubbish or unreadable (empty, as nobody has seen
                  the real one filled)
)";

volatile std::sig_atomic_t stop_asked = 0;

PartyOptions ReadOptions(const std::vector<std::string>& words, uint64_t default_seed) {
  PartyOptions options = {.seed = default_seed};
  for (size_t i = 0; i < words.size(); i += 2) {
    const std::string& flag = words[i];
    if (i + 1 == words.size()) throw std::invalid_argument(flag + " is unknown or lacks its value");
    const std::string& value = words[i + 1];
    if (flag == "--rings") {
      options.rings = value;
    } else if (flag == "--profile") {
      options.profile = value;
    } else if (flag == "--table") {
      RaceOptions race;
      ReadRaceFlag(flag, value, race);
      options.table = race.table;
    } else if (flag == "--pcs") {
      ReadNumber(flag, value, options.pcs);
    } else if (flag == "--finished") {
      ReadNumber(flag, value, options.finished_races);
    } else if (flag == "--races") {
      ReadNumber(flag, value, options.live_races.emplace());
    } else if (flag == "--seed") {
      ReadNumber(flag, value, options.seed);
    } else {
      throw std::invalid_argument(flag + " is unknown");
    }
  }
  if (options.rings.empty()) throw std::invalid_argument("--rings is required");
  return options;
}

void Run(const std::vector<std::string>& words) {
  using std::chrono::milliseconds;
  const auto start = std::chrono::steady_clock::now();
  const auto since_epoch = std::chrono::system_clock::now().time_since_epoch();
  PartyHost host;
  host.now_unix_ms = std::chrono::duration_cast<milliseconds>(since_epoch).count();
  host.wait_until = [start](int64_t after_ms) {
    std::this_thread::sleep_until(start + milliseconds(after_ms));
    return stop_asked == 0;
  };
  host.say = [](const std::string& line) { std::cout << line << std::endl; };
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { stop_asked = 1; });
  // A new seed each time, as a server would take a second party with the same races for the first.
  RunParty(ReadOptions(words, host.now_unix_ms), host);
}

}  // namespace
}  // namespace blurlan::sim

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (std::find(words.begin(), words.end(), "--help") != words.end()) {
    std::cout << blurlan::sim::kUsage;
    return 0;
  }
  try {
    blurlan::sim::Run(words);
    return 0;
  } catch (const std::invalid_argument& error) {
    std::cerr << "blurlan-sim: " << error.what() << "; see --help.\n";
    return 2;
  } catch (const std::runtime_error& error) {
    std::cerr << "blurlan-sim: " << error.what() << "\n";
    return 1;
  }
}
