// Each limit on joining and reporting, at its edge and past it, against the real server.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "blurlan/v1/organiser.pb.h"
#include "tests/e2e/api.h"
#include "tests/limits/client.h"

namespace blurlan::testing {
namespace {

using ::testing::HasSubstr;

class RosterLimitsTest : public ::testing::Test {
 protected:
  // Client::Key(n) for machine "pc-n", as if they had enrolled that far from now.
  void AddKeys(int first, int last, const std::string& interval) {
    ASSERT_THAT(
        server_.Psql("INSERT INTO agents (key_sha256, machine, version, enrolled_at) "
                     "SELECT sha256((repeat('k', 32) || n)::bytea), 'pc-' || n, '', now() + interval '" +
                     interval + "' FROM generate_series(" + std::to_string(first) + ", " +
                     std::to_string(last) + ") n"),
        HasSubstr("INSERT"));
  }
  v1::ListPcsReply Pcs() const { return GetJson<v1::ListPcsReply>(server_.http_port(), "/api/v1/pcs"); }

  Server server_;
  Client client_{server_};
};

TEST_F(RosterLimitsTest, SizesOfKeysNamesReportsAndProfiles) {
  EXPECT_THAT(client_.Enrol(std::string(129, 'k')).ToString(), HasSubstr("32 to 128"));
  EXPECT_THAT(client_.Enrol(std::string(31, 'k')).ToString(), HasSubstr("32 to 128"));
  const std::string key(128, 'k');
  EXPECT_THAT(client_.Enrol(key, std::string(257, 'm')).ToString(), HasSubstr("at most 256 bytes"));
  ASSERT_EQ(client_.Enrol(key, std::string(256, 'm')), absl::OkStatus());

  v1::AgentReport report;
  report.set_profile_problem(std::string((64 << 10) - 4, 'x'));
  ASSERT_EQ(report.ByteSizeLong(), 64 << 10);
  EXPECT_EQ(client_.Report(key, report), absl::OkStatus());
  report.mutable_profile_problem()->push_back('x');
  EXPECT_THAT(client_.Report(key, report).ToString(), HasSubstr("larger than 64 kB"));

  report.Clear();
  for (int i = 0; i < 65; ++i) report.add_games();
  for (int i = 0; i < 65; ++i) report.mutable_games(0)->add_readable_fields("lap");
  EXPECT_EQ(client_.Report(key, report), absl::OkStatus());
  const v1::ListPcsReply list = Pcs();
  ASSERT_EQ(list.pcs_size(), 1);
  ASSERT_EQ(list.pcs(0).report().games_size(), 64);
  EXPECT_EQ(list.pcs(0).report().games(0).readable_fields_size(), 64);

  EXPECT_THAT(client_.SetProfile(std::string((64 << 10) + 1, '#')).ToString(),
              HasSubstr("larger than 64 kB"));
  EXPECT_EQ(client_.SetProfile(std::string(64 << 10, '#')), absl::OkStatus());
}

TEST_F(RosterLimitsTest, AnAgentThatJoinsInARushWaitsAndLosesNothing) {
  Party party;
  party.AddRace({}, party.AddEntrants(1));
  const std::string capture = party.captures[0].Write(server_.folder().path());
  AddKeys(1, 1'999, "0");
  EXPECT_EQ(client_.Enrol(Client::Key(2'000)), absl::OkStatus());
  EXPECT_TRUE(absl::IsResourceExhausted(client_.Enrol(Client::Key(2'001))));
  EXPECT_EQ(client_.Enrol(Client::Key(1)), absl::OkStatus());

  server_.Psql("UPDATE agents SET enrolled_at = now()");
  Process agent(server_.Agent({"replay", capture}));
  EXPECT_TRUE(Eventually([&] { return agent.Output().find("within a minute; wait") != std::string::npos; }));
  server_.Psql("UPDATE agents SET enrolled_at = now() - interval '61 seconds'");
  EXPECT_EQ(agent.Wait(), 0) << agent.Output();
  EXPECT_EQ(AwaitParty(server_, party), "");
}

TEST_F(RosterLimitsTest, AJoinTokenLetsInSoManyAndANewOneMore) {
  AddKeys(1, 19'999, "1 year");  // The server's clock has been put right since.
  EXPECT_EQ(client_.Enrol(Client::Key(20'000)), absl::OkStatus());
  EXPECT_THAT(
      client_.Enrol(Client::Key(20'001)).ToString(),
      ::testing::AllOf(HasSubstr("RESOURCE_EXHAUSTED"), HasSubstr("; ask the organiser to replace it")));
  EXPECT_EQ(client_.Report(Client::Key(20'000), {}), absl::OkStatus());
  ASSERT_EQ(client_.ReplaceJoinToken(), absl::OkStatus());
  EXPECT_EQ(client_.Enrol(Client::Key(20'001)), absl::OkStatus());
}

TEST_F(RosterLimitsTest, TheListKeepsThePcsThatReportedLast) {
  AddKeys(1, 10'001, "-1 day");
  const auto listed = [&](const std::string& machine) {
    const v1::ListPcsReply list = Pcs();
    EXPECT_EQ(list.pcs_size(), 10'000);
    return std::ranges::any_of(list.pcs(),
                               [&](const v1::Pc& pc) { return pc.report().machine() == machine; });
  };
  for (int n = 10'001; n > 1; --n) ASSERT_EQ(client_.Report(Client::Key(n), {}), absl::OkStatus());
  EXPECT_FALSE(listed("pc-1"));
  ASSERT_EQ(client_.Report(Client::Key(1), {}), absl::OkStatus());
  EXPECT_TRUE(listed("pc-1"));
  EXPECT_FALSE(listed("pc-10001"));
}

TEST_F(RosterLimitsTest, LargeReportsPushOutTheOldestButEveryPcStaysListed) {
  constexpr int kPcs = 48 * 16 + 1;
  AddKeys(1, kPcs, "-1 day");
  v1::AgentReport report;
  report.set_profile_problem(std::string((64 << 10) - 4, 'x'));
  for (int n = 1; n <= kPcs; ++n) ASSERT_EQ(client_.Report(Client::Key(n), report), absl::OkStatus());
  const v1::ListPcsReply list = Pcs();
  ASSERT_EQ(list.pcs_size(), kPcs);
  for (const v1::Pc& pc : list.pcs()) EXPECT_EQ(pc.has_reported_at(), pc.report().machine() != "pc-1");
}

}  // namespace
}  // namespace blurlan::testing
