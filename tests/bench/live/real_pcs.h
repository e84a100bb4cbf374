#pragma once

#include <memory>
#include <vector>

#include "agent/sim/party/pc.h"
#include "tests/bench/lan/lobby.h"
#include "tests/support/server.h"

namespace blurlan::bench {

// A lobby of simulated games with the real capture code, each with a ring and a blurlan-agent of its own.
class RealPcs {
 public:
  RealPcs(const testing::Server& server, const Lobby& lobby);

  // In real time, to the lobby's end.
  void Play(double began_ms);
  double AgentsCpuSeconds() const;

 private:
  const Lobby& lobby_;
  std::vector<std::unique_ptr<sim::Pc>> games_;
  std::vector<std::unique_ptr<testing::Process>> agents_;
};

}  // namespace blurlan::bench
