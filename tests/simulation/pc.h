#pragma once

#include <filesystem>
#include <list>
#include <memory>
#include <vector>

#include "tests/simulation/cable.h"
#include "tests/simulation/faulty_disk.h"
#include "tests/simulation/game.h"
#include "tests/simulation/plan.h"

namespace blurlan::simulation {

// A player's PC: its games, and the real drain, spool and sender, driven as the agent's two threads do.
class Pc {
 public:
  Pc(int number, const Plan& plan, std::filesystem::path rings, Fate& fate, Ledger& ledger, Server& server);
  ~Pc();

  void Tick();
  // No ring is left, and the agent knows of nothing that the server lacks.
  bool Idle() const;

 private:
  struct Agent;

  void PlayUntilNow();
  void Play(const Action& action);
  void Drain();
  void Send();
  void CheckWaiting();
  void MeasureClock();
  void WhileWaiting();
  void Die(const AgentCrash& crash);

  const int number_;
  const Plan& plan_;
  const std::filesystem::path rings_;
  Fate& fate_;
  Ledger& ledger_;
  FaultyDisk disk_;
  Cable cable_;

  size_t next_action_ = 0;
  std::list<Game> games_;  // Those whose ring exists. Only the last can be running.
  int games_started_ = 0;
  int64_t game_started_ms_ = 0;
  std::unique_ptr<Agent> agent_;
  int64_t stopped_until_ms_ = 0;
};

}  // namespace blurlan::simulation
