#include "tests/bench/live/real_pcs.h"

#include <chrono>
#include <thread>

#include "tests/bench/report.h"
#include "tests/bench/usage.h"

namespace blurlan::bench {

RealPcs::RealPcs(const testing::Server& server, const Lobby& lobby) : lobby_(lobby) {
  for (int car = 0; car < kSeats; ++car) {
    const std::string name = lobby.Player(car);
    const std::string rings = server.folder() / ("rings-" + name);
    games_.push_back(std::make_unique<sim::Pc>(sim::Pc::Options{.ring_folder = rings}));
    games_.back()->game().memory().SetLobby({std::u16string(name.begin(), name.end())});
    agents_.push_back(std::make_unique<testing::Process>(
        server.Agent({"--rings", rings, "--machine", "pc-" + name}, name)));
  }
  for (const auto& agent : agents_) Require(testing::Says(*agent, "Connected"), agent->Output());
}

void RealPcs::Play(double began_ms) {
  constexpr int kLeaveMs = 1'000;
  auto race = lobby_.races.begin();
  for (int64_t at_ms = 0; at_ms < lobby_.end_ms() + kLeaveMs; at_ms += sim::kTickMs) {
    std::this_thread::sleep_for(
        std::chrono::duration<double, std::milli>(began_ms + static_cast<double>(at_ms) - NowMs()));
    const bool starts = race != lobby_.races.end() && race->at_ms <= at_ms;
    for (int car = 0; car < kSeats; ++car) {
      if (starts) games_[car]->game().StartRace(sim::Instance(race->script, car));
      for (int step = 0; step < sim::kTickMs / sim::kStepMs; ++step) games_[car]->Step();
    }
    if (starts) ++race;
  }
}

double RealPcs::AgentsCpuSeconds() const {
  double seconds = 0;
  for (const auto& agent : agents_) seconds += CpuSeconds(agent->pid());
  return seconds;
}

}  // namespace blurlan::bench
