// Ways in which other match servers have lost or doubled results.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <future>

#include "agent/ring/folder.h"
#include "agent/uplink/server_link.h"
#include "blurlan/v1/organiser.pb.h"
#include "tests/faults/lan.h"

namespace blurlan::testing {
namespace {

sim::RaceOptions WithHits(size_t count) {
  sim::RaceOptions options;
  for (; sim::MakeScript(options).hits.size() != count; ++options.seed) {
    options.cars = 4 + static_cast<int>(options.seed % 9);
  }
  return options;
}

TEST(OutageTest, PostgreSqlStopsAtHit40Of100AndStartsAfterTheFinish) {
  Server host;  // Only for its PostgreSQL.
  ASSERT_EQ(host.Psql("CREATE DATABASE races"), "CREATE DATABASE\n");
  Server server(
      {"--database-url", "postgresql://blurlan@/races?host=" + (host.data() / "postgres").string()});
  Lan lan(server.data() / "agent.conf", {});
  lan.StartAgents();
  lan.PlayUntil(lan.StartRace(WithHits(100)).hits[39].at_ms + sim::kTickMs);
  ASSERT_TRUE(Eventually([&] {
    const std::vector<v1::Match> matches = Matches(server.http_port());
    return matches.size() == 1 && matches[0].view_count() == 2 && matches[0].hits_size() >= 40;
  }));
  ASSERT_EQ(host.Stop(), 0);
  lan.FinishRace();
  ASSERT_TRUE(Says(lan.agent(0), "Records wait on this PC"));

  host.Start();
  ASSERT_EQ(lan.AwaitRaces(server.http_port()), "") << server.process().Output();
  EXPECT_EQ(Matches(server.http_port())[0].hits_size(), 100);
}

TEST(OutageTest, TheServerIsDownForAWholeRaceAndTheAgentsAreKilledToo) {
  Server server;
  ASSERT_EQ(server.Stop(), 0);
  Lan lan(server.data() / "agent.conf", {});
  lan.StartAgents();
  lan.Race({});
  lan.CloseGames();
  for (int pc = 0; pc < 2; ++pc) {
    // Then only the spool has the race.
    ASSERT_TRUE(Eventually([&] { return ring::ListRings(lan.rings(pc)).empty(); }));
    lan.agent(pc).Stop(SIGKILL);
  }
  server.Start();
  lan.StartAgents();
  EXPECT_EQ(lan.AwaitRaces(server.http_port()), "");
}

TEST(OutageTest, TwentyAgentsOnOneAddressFlushThreeRacesEach) {
  const Server server;
  Lan lan(server.data() / "agent.conf", {.pcs = 20, .ring_bytes = 1 << 20});
  for (uint64_t seed = 1; seed <= 3; ++seed) lan.Race({.seed = seed, .cars = 20, .pickups_per_minute = 10});
  lan.StartAgents();
  EXPECT_EQ(lan.AwaitRaces(server.http_port()), "");
  EXPECT_EQ(CheckStoredOnce(server.data()), "");
}

TEST(OutageTest, AnAckIsLostAfterTheCommitAndTheRaceIsResentTwiceInParallel) {
  const Server server;
  Party party;
  party.AddRace({}, party.AddEntrants(3));
  const ConnectionFile connection = ReadConnectionFile(server.data() / "agent.conf").value();
  // On a new connection each time. Nothing is done with the acks.
  const auto send = [&] {
    const auto link = uplink::OpenGrpcLink(connection, "secret", "pc");
    for (const Capture& capture : party.captures) {
      v1::UploadRequest request;
      *request.mutable_header() = capture.header();
      request.mutable_records()->Add(capture.records.begin() + 1, capture.records.end());
      const absl::StatusOr<v1::UploadReply> reply = link->Upload(request);
      ASSERT_TRUE(reply.ok()) << reply.status();
      EXPECT_EQ(reply->stored(0).last(), capture.records.size());
    }
  };
  send();
  ASSERT_EQ(AwaitParty(server, party), "");
  const std::string board = server.Get("/api/v1/leaderboard").body;
  const std::string revisions = server.Psql("SELECT sum(revision) FROM streams");

  std::future<void> other = std::async(std::launch::async, send);
  send();
  other.get();
  // No new revision, so there is nothing that could still change the results.
  EXPECT_EQ(server.Psql("SELECT sum(revision) FROM streams"), revisions);
  EXPECT_EQ(CheckStoredOnce(server.data()), "");
  EXPECT_EQ(server.Get("/api/v1/leaderboard").body, board);
  const auto rows = GetJson<v1::Leaderboard>(server.http_port(), "/api/v1/leaderboard").rows();
  ASSERT_EQ(rows.size(), 3);
  for (const v1::LeaderboardRow& row : rows) EXPECT_EQ(row.rating().races(), 1);
}

TEST(OutageTest, AnAgentThatNeverSaysGoodbyeBlocksNoResult) {
  const Server server;
  Lan lan(server.data() / "agent.conf", {});
  lan.StartAgents();
  lan.StartRace({});
  lan.PlayUntil(10'000);
  ASSERT_TRUE(Eventually([&] {
    const std::vector<v1::Match> matches = Matches(server.http_port());
    return matches.size() == 1 && matches[0].view_count() == 2;
  }));
  lan.agent(1).Stop(SIGKILL);
  lan.FinishRace();
  EXPECT_TRUE(Eventually([&] {
    const auto rows = GetJson<v1::Leaderboard>(server.http_port(), "/api/v1/leaderboard").rows();
    return rows.size() == 2 && rows[0].rating().races() == 1 && rows[1].rating().races() == 1;
  }));
  EXPECT_EQ(Matches(server.http_port()).at(0).state(), v1::MATCH_STATE_FINISHED);
}

TEST(OutageTest, AStateFolderThatIsCopiedToASecondPcGivesTwoInstances) {
  Server server;
  Lan lan(server.data() / "agent.conf", {});
  lan.StartAgent(0);
  lan.Race({});
  ASSERT_TRUE(Eventually([&] { return StoredRecords(server.data()) > 0; }));
  // The copy has the first PC's secret, a race that the server has, and one that it has not.
  ASSERT_EQ(server.Stop(), 0);
  const std::filesystem::path spool = lan.state(0) / "spool" / (lan.stream_id(0) + ".spool");
  const auto size = file_size(spool);
  lan.Race({.seed = 2});
  ASSERT_TRUE(Eventually([&] { return file_size(spool) > size; }));
  copy(lan.state(0), lan.state(1), std::filesystem::copy_options::recursive);

  server.Start();
  lan.StartAgent(1);
  lan.Race({.seed = 3});
  EXPECT_EQ(lan.AwaitRaces(server.http_port()), "");
  EXPECT_EQ(CheckStoredOnce(server.data()), "");
  EXPECT_EQ(GetJson<v1::ListPcsReply>(server.http_port(), "/api/v1/pcs").pcs_size(), 2);
  EXPECT_EQ(server.Psql("SELECT count(*) FROM agents") + server.Psql("SELECT count(*) FROM streams"),
            "2\n2\n");
  EXPECT_THAT(lan.agent(0).Output() + lan.agent(1).Output(), ::testing::Not(::testing::HasSubstr("refused")));
}

TEST(OutageTest, NamesWithANulALoneSurrogateOrNoTerminatorBlockNothing) {
  const Server server;
  Lan lan(server.data() / "agent.conf",
          {.pcs = 3, .names = {{u'A', 0, u'b'}, {u'C', 0xd800, u'd'}, u"Sixteen units 16"}});
  lan.ExpectName(0, "A");  // The game's names end at a NUL.
  lan.ExpectName(1, "C\ufffdd");
  lan.ExpectName(2, "Sixteen units 16");
  lan.StartAgents();
  lan.Race({});
  lan.Race({.seed = 2});
  EXPECT_EQ(lan.AwaitRaces(server.http_port()), "");
}

}  // namespace
}  // namespace blurlan::testing
