// Starting, stopping and refusing.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <regex>

#include "tests/e2e/api.h"

namespace blurlan::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

Outcome StartServer(const fs::path& data, const std::string& http, const std::string& grpc,
                    const std::string& database_url = "") {
  return RunToEnd({{Program("blurlan-server"), "--data", data, "--http", http, "--grpc", grpc},
                   {"BLURLAN_DATABASE_URL=" + database_url}});
}

std::string Loopback(int port) { return "127.0.0.1:" + std::to_string(port); }

std::string DatabaseUrl(const Server& host, const std::string& name) {
  return "postgresql://blurlan@/" + name + "?host=" + (host.data() / "postgres").string();
}

pid_t Postmaster(const Server& server) {
  return std::stoi(ReadFile(server.data() / "postgres/postmaster.pid"));
}

Party OneRace() {
  Party party;
  party.AddRace({}, party.AddEntrants(2));
  return party;
}

TEST(ServerTest, ATakenPortOrFolderGetsOneSentence) {
  const Server server;
  const fs::path other = server.folder() / "other";
  EXPECT_EQ(
      CheckRefusal(StartServer(other, Loopback(server.http_port()), Loopback(0)), "already in use", "--http"),
      "");
  EXPECT_EQ(
      CheckRefusal(StartServer(other, Loopback(0), Loopback(server.grpc_port())), "already in use", "--grpc"),
      "");
  EXPECT_EQ(CheckRefusal(StartServer(other, "7480", Loopback(0)), "not HOST:PORT", "127.0.0.1:7480"), "");
  EXPECT_EQ(
      CheckRefusal(StartServer(server.data(), Loopback(0), Loopback(0)), "Another blurlan server", "--data"),
      "");
}

TEST(ServerTest, AnUnreachableDatabaseGetsOneSentenceWithoutThePassword) {
  Server gone;
  ASSERT_EQ(gone.Stop(), 0);
  const Outcome outcome = StartServer(gone.data(), Loopback(0), Loopback(0),
                                      "postgresql://ada:hunter2@" + Loopback(gone.http_port()) + "/races");
  EXPECT_EQ(CheckRefusal(outcome, "Cannot reach the database", "PostgreSQL runs"), "");
  EXPECT_THAT(outcome.output, ::testing::Not(HasSubstr("hunter2")));
}

TEST(ServerTest, ABadTokenOrAnotherServersCertificateGetsOneSentence) {
  const Server server;
  const Server other;
  const fs::path capture = OneRace().captures[0].Write(server.folder().path());
  const fs::path config = server.data() / "agent.conf";
  const std::string good = ReadFile(config);
  WriteFile(config, std::regex_replace(good, std::regex("token = .."), "token = "));
  EXPECT_EQ(
      CheckRefusal(RunToEnd(server.Agent({"replay", capture})), "does not accept the token", "copy the file"),
      "");
  const Outcome live = RunToEnd(server.Agent({"--rings", server.folder() / "rings"}));
  EXPECT_EQ(live.exit_code, 1);
  EXPECT_THAT(live.output, HasSubstr("does not accept the token"));

  WriteFile(config,
            std::regex_replace(good, std::regex(Loopback(server.grpc_port())), Loopback(other.grpc_port())));
  EXPECT_EQ(CheckRefusal(RunToEnd(server.Agent({"replay", capture})), "certificate differs", "copy the file"),
            "");
  EXPECT_EQ(server.Psql("SELECT count(*) FROM agents") + other.Psql("SELECT count(*) FROM agents"), "0\n0\n");
}

TEST(ServerTest, ABrokenProfileGetsOneSentence) {
  const TempFolder folder;
  WriteFile(folder / "blurlan.profile", "# Mine.\nracer.helth = i32[racer + 0x3dc]\n");
  const auto check = [](const fs::path& path) {
    return RunToEnd({{Program("blurlan-agent"), "check-profile", path}});
  };
  EXPECT_EQ(CheckRefusal(check(folder / "blurlan.profile"), "line 2", ""), "");
  EXPECT_EQ(check(BLURLAN_SOURCE_DIR "/agent/sim/sim.profile").exit_code, 0);
}

TEST(ServerTest, UsesAnExistingPostgreSqlAndRefusesANewerSchema) {
  const Server host;
  ASSERT_EQ(host.Psql("CREATE DATABASE races"), "CREATE DATABASE\n");
  const std::string url = DatabaseUrl(host, "races");
  Server server({"--database-url", url});
  const Party party = OneRace();
  ASSERT_EQ(Replay(server, party.captures).exit_code, 0);
  EXPECT_EQ(AwaitParty(server, party), "");
  EXPECT_FALSE(fs::exists(server.data() / "postgres"));
  EXPECT_EQ(host.Psql("SELECT count(*) FROM streams"), "0\n");

  const fs::path second = host.folder() / "second";
  ASSERT_EQ(server.Stop(), 0);
  ASSERT_EQ(
      RunToEnd({{"psql", "-X", url, "-c", "INSERT INTO schema_migrations VALUES ('9999.sql')"}}).exit_code,
      0);
  EXPECT_EQ(CheckRefusal(StartServer(second, Loopback(0), Loopback(0), url), "newer blurlan", "later one"),
            "");
}

TEST(ServerTest, OutlivesItsPostgreSqlAndTakesItAlongWhenKilled) {
  Server server;
  const Party party = OneRace();
  ASSERT_EQ(Replay(server, {party.captures[0]}).exit_code, 0);
  ASSERT_EQ(kill(Postmaster(server), SIGKILL), 0);
  ASSERT_EQ(Replay(server, {party.captures[1]}).exit_code, 0);
  EXPECT_EQ(AwaitParty(server, party), "");

  ASSERT_TRUE(Eventually([&] { return server.Psql("SELECT 1") == "1\n"; }));
  server.Stop(SIGKILL);
  EXPECT_TRUE(Eventually([&] { return !fs::exists(server.data() / "postgres/postmaster.pid"); }));
}

TEST(ServerTest, StartsUnderAFolderThatIsPrivateAndHasALongOddName) {
  const TempFolder folder;
  fs::permissions(folder.path(), fs::perms::owner_all);
  Process server({{Program("blurlan-server"), "--data", folder / ("it's, \"ë\" " + std::string(120, 'x')),
                   "--http", Loopback(0), "--grpc", Loopback(0)}});
  Eventually([&] { return server.Output().find("is ready") != std::string::npos || !server.Running(); });
  EXPECT_EQ(server.Stop(), 0) << server.Output();
}

// In a network namespace of its own, because the defaults listen on every interface.
TEST(ServerTest, WithNoArgumentsANormalUserIsToldWhereToGo) {
  if (geteuid() != 0) GTEST_SKIP() << "Making a network namespace takes root.";
  const TempFolder home;
  fs::permissions(home.path(), fs::perms::all);
  fs::copy_file(Program("blurlan-server"), home / "blurlan-server");
  Process server(
      {{"unshare", "--net", "sh", "-c",
        "ip link set lo up && exec setpriv --reuid nobody --regid nogroup --clear-groups ./blurlan-server"},
       {"HOME=" + home.path().string(), "XDG_DATA_HOME="},
       home.path()});
  Eventually([&] { return server.Output().find("is ready") != std::string::npos || !server.Running(); });
  EXPECT_THAT(server.Output(), HasSubstr("http://127.0.0.1:7480"));
  EXPECT_TRUE(fs::exists(home / ".local/share/blurlan/agent.conf"));
  EXPECT_EQ(server.Stop(), 0);
}

}  // namespace
}  // namespace blurlan::testing
