// Processes that are killed or stopped while a race runs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <iostream>
#include <sstream>

#include "agent/ring/folder.h"
#include "agent/ring/reader.h"
#include "blurlan/v1/organiser.pb.h"
#include "tests/faults/lan.h"

namespace blurlan::testing {
namespace {

using ::testing::IsEmpty;

std::vector<pid_t> Children(pid_t parent) {
  std::vector<pid_t> children;
  std::error_code gone;
  for (const auto& task :
       std::filesystem::directory_iterator("/proc/" + std::to_string(parent) + "/task", gone)) {
    std::istringstream pids(ReadFile(task.path() / "children"));
    for (pid_t pid = 0; pids >> pid;) children.push_back(pid);
  }
  return children;
}

// The server's only child is its PostgreSQL, which may be just starting or recovering.
void KillPostgres(Server& server, bool with_workers) {
  std::vector<pid_t> victims;
  ASSERT_TRUE(Eventually([&] { return !(victims = Children(server.process().pid())).empty(); }));
  if (with_workers) std::ranges::copy(Children(victims[0]), std::back_inserter(victims));
  for (const pid_t pid : victims) kill(pid, SIGKILL);
}

// A round kills an agent, the server and PostgreSQL, in any order. BLURLAN_SEED picks other moments.
TEST(KillTest, AgentServerAndPostgreSqlAtRandomMomentsLoseAndDoubleNothing) {
  const int rounds = Setting("BLURLAN_ROUNDS", 3);
  const int seed = Setting("BLURLAN_SEED", 1);
  sim::Random random(seed);
  Server server;
  Lan lan(server.data() / "agent.conf", {});
  lan.StartAgents();
  lan.KeepRacing(seed);
  const auto flows = [&] {
    int64_t before = -1;
    return Eventually([&] { return (before = StoredRecords(server.data())) >= 0; }, 120) &&
           Eventually([&] { return StoredRecords(server.data()) > before; }, 120);
  };
  std::vector<std::function<void()>> kills = {[&] { lan.StartAgent(random.Below(2)); },
                                              [&] {
                                                ASSERT_EQ(server.Stop(SIGKILL), 128 + SIGKILL)
                                                    << server.process().Output();
                                                server.Start();
                                              },
                                              [&] { KillPostgres(server, random.Chance(1, 2)); }};
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    random.Shuffle(kills);
    for (size_t n = 0; n < kills.size(); ++n) {
      // The others strike while the last one is still being got over.
      if (n == 0 || random.Chance(1, 2)) {
        ASSERT_TRUE(flows()) << "Round " << round << '\n'
                             << server.process().Output() << lan.agent(0).Output();
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(random.Below(500)));
      kills[n]();
    }
    std::cout << '.' << std::flush;
  }
  lan.StopRacing();
  EXPECT_EQ(lan.AwaitRaces(server.http_port()), "");
  EXPECT_EQ(CheckStoredOnce(server.data()), "");
  std::cout << ' ' << rounds << " rounds, " << lan.races() << " races, " << StoredRecords(server.data())
            << " records\n";
}

TEST(KillTest, AGameThatIsKilledMidRaceLeavesAllThatItWrote) {
  const Server server;
  const std::filesystem::path rings = server.folder() / "rings";
  Process game({{Program("blurlan-sim"), "--rings", rings, "--pcs", "1", "--finished", "0", "--seed", "1"}});
  const Process agent(server.Agent({"--rings", rings / "pc-1"}));
  ASSERT_TRUE(Eventually([&] { return StoredRecords(server.data()) > 10; })) << agent.Output();
  std::string error;
  const auto ring = ring::Reader::Open(ring::ListRings(rings / "pc-1").at(0), &error);
  ASSERT_EQ(game.Stop(SIGKILL), 128 + SIGKILL);

  ASSERT_TRUE(Says(agent, "has ended"));
  ASSERT_TRUE(Eventually([&] {
    const std::vector<v1::Match> matches = Matches(server.http_port());
    return matches.size() == 1 && matches[0].state() == v1::MATCH_STATE_UNPLACED &&
           server.Psql("SELECT max(after_seq) FROM stream_silences") ==
               std::to_string(ring->next_seq() - 1) + "\n";
  }));
  EXPECT_EQ(ring->released_position(), ring->Read(0, 100'000).next_position);
  EXPECT_EQ(StoredRecords(server.data()), ring->next_seq() - 2);
  EXPECT_THAT(ring::ListRings(rings / "pc-1"), IsEmpty());
}

TEST(KillTest, AStoppedAgentNeverHoldsTheGameUpAndTheOverflowIsShown) {
  const Server server;
  Lan lan(server.data() / "agent.conf", {.pcs = 1, .ring_bytes = 64 << 10});
  const Process& agent = lan.StartAgent(0);
  ASSERT_TRUE(Says(agent, "Connected"));
  ASSERT_EQ(kill(agent.pid(), SIGSTOP), 0);
  // A game that waited for room would never get through this.
  lan.Race({.cars = 20, .laps = 8, .pickups_per_minute = 4});
  std::string error;
  const uint64_t dropped =
      ring::Reader::Open(ring::ListRings(lan.rings(0)).at(0), &error)->state().drops.total();
  ASSERT_EQ(kill(agent.pid(), SIGCONT), 0);
  ASSERT_GT(dropped, 50);

  EXPECT_TRUE(Says(agent, "has dropped " + std::to_string(dropped) + " records"));
  EXPECT_TRUE(Eventually([&] {
    const auto list = GetJson<v1::ListPcsReply>(server.http_port(), "/api/v1/pcs");
    return list.pcs_size() == 1 && list.pcs(0).report().dropped_records() == dropped;
  }));
  EXPECT_TRUE(Eventually([&] {
    const std::vector<v1::Match> matches = Matches(server.http_port());
    return matches.size() == 1 && !matches[0].views(0).running() &&
           matches[0].views(0).lost_records() == dropped;
  }));
}

}  // namespace
}  // namespace blurlan::testing
