// A thousand agent processes do not fit beside the server. These stand in for them on one thread: each has a
// TLS connection and a key of its own, and uploads, waits, reports and reads the clock when an agent would.
#pragma once

#include <memory>
#include <vector>

#include "proto/connection_file.h"
#include "tests/bench/lan/lobby.h"

namespace blurlan::bench {

class Crowd {
 public:
  struct Ack {
    double at_ms = 0;  // Since the run began.
    double took_ms = 0;
  };

  // Joins the server. The lobbies must outlive it.
  static std::unique_ptr<Crowd> Join(const ConnectionFile& file, const std::vector<const Lobby*>& lobbies);
  virtual ~Crowd() = default;

  // In real time, until the last record is acked.
  virtual std::vector<Ack> Play(double began_ms) = 0;
};

}  // namespace blurlan::bench
