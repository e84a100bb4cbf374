// Looks into a server's database and processes from outside.
#pragma once

#include <deque>
#include <string>

#include "server/store/database.h"
#include "tests/bench/lan/lobby.h"
#include "tests/support/server.h"

namespace blurlan::bench {

struct CpuUse {
  double server_s = 0;
  double postgres_s = 0;
  double own_s = 0;

  CpuUse operator-(const CpuUse& earlier) const {
    return {server_s - earlier.server_s, postgres_s - earlier.postgres_s, own_s - earlier.own_s};
  }
};

class Audit {
 public:
  explicit Audit(testing::Server& server);

  const std::string& database_url() const { return database_.url(); }
  CpuUse Cpu() const;
  // The one number that the statement gives.
  int64_t Ask(const std::string& statement);

  int64_t StoredRecords() { return Ask("SELECT sum(last_seq - first_seq + 1) FROM capture_batches"); }
  // Uploads that are acked and not yet in the results.
  int64_t Underived();
  // Until there are none.
  void AwaitResults();
  // Every race is one match with all its PCs, and has just the script's hits, each between the right players
  // and seen by all.
  void RequireResults(const std::deque<Lobby>& lobbies, const std::string& state);

 private:
  testing::Server& server_;
  store::Database database_;
};

}  // namespace blurlan::bench
