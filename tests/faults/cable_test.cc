// Every packet here stays within network namespaces that the test makes.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <sched.h>
#include <unistd.h>

#include <chrono>
#include <iostream>

#include "blurlan/v1/organiser.pb.h"
#include "tests/faults/lan.h"

namespace blurlan::testing {
namespace {

using Clock = std::chrono::steady_clock;

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// A laptop and a PC on a switch. The test's own thread is on the laptop.
class CableTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (RunToEnd({{"unshare", "--net", "true"}}).exit_code != 0) GTEST_SKIP() << "It takes root.";
    for (auto* host : {&laptop_, &pc_, &switch_}) *host = std::make_unique<Host>();
    switch_->Shell("ip link add bridge0 up type bridge");
    Plug(*laptop_, "laptop", "192.0.2.1");
    Plug(*pc_, "pc", "192.0.2.2");
    home_ = open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC);
    const int laptop = open(("/proc/" + laptop_->pid() + "/ns/net").c_str(), O_RDONLY | O_CLOEXEC);
    ASSERT_EQ(setns(laptop, CLONE_NEWNET), 0);
    close(laptop);
  }
  void TearDown() override {
    if (home_ < 0) return;
    EXPECT_EQ(setns(home_, CLONE_NEWNET), 0);
    close(home_);
  }

  void Plug(const Host& host, const std::string& port, const std::string& ip) const {
    switch_->Shell("ip link add " + port + " type veth peer name lan netns " + host.pid() + "; ip link set " +
                   port + " master bridge0 up");
    host.Shell("ip addr add " + ip + "/24 brd + dev lan; ip link set lan up");
  }
  // A PC sees that its own cable is out, but not that one beyond the switch is.
  void Cut(bool at_the_pc) const {
    switch_->Shell(at_the_pc ? "ip link set pc down" : "ip link set pc nomaster");
  }
  void Mend() const { switch_->Shell("ip link set pc master bridge0 up"); }

  std::unique_ptr<Host> laptop_;
  std::unique_ptr<Host> pc_;
  std::unique_ptr<Host> switch_;
  int home_ = -1;
};

// It prints the times and asserts none, as they depend on the machine's load.
TEST_F(CableTest, BothEndsNoticeACutAndTheRacesArriveWholeAfterIt) {
  constexpr int kHttpPort = 7480;
  const TempFolder folder;
  const std::filesystem::path data = folder / "data";
  const Process server(
      {{Program("blurlan-server"), "--data", data, "--http", "127.0.0.1:7480", "--grpc", "192.0.2.1:7481"}});
  ASSERT_TRUE(Says(server, "is ready")) << server.Output();
  Lan lan(data / "agent.conf", {.pcs = 1});
  const Process& agent = lan.StartAgent(0, pc_->Run(lan.AgentCommand(0).arguments));
  lan.KeepRacing(1);
  const auto listed_as_connected = [&] {
    const auto list = GetJson<v1::ListPcsReply>(kHttpPort, "/api/v1/pcs");
    return list.pcs_size() == 1 && list.pcs(0).connected();
  };
  const auto resume = [&] {
    const int64_t stored = StoredRecords(data);
    Mend();
    const Clock::time_point mended = Clock::now();
    EXPECT_TRUE(Eventually([&] { return StoredRecords(data) > stored; })) << agent.Output();
    std::cout << "records flow " << SecondsSince(mended) << " s after it is mended" << std::endl;
  };

  sim::Random random(Setting("BLURLAN_SEED", 1));
  for (int round = 0; round < Setting("BLURLAN_ROUNDS", 1); ++round) {
    ASSERT_TRUE(Eventually([&] { return listed_as_connected() && StoredRecords(data) > 0; }))
        << agent.Output();
    const bool at_the_pc = round % 2 == 1;
    const size_t said = agent.Output().size();
    Cut(at_the_pc);
    const Clock::time_point cut = Clock::now();
    double agent_s = 0;
    double server_s = 0;
    ASSERT_TRUE(Eventually([&] {
      if (agent_s == 0 && agent.Output().find("does not answer", said) != std::string::npos)
        agent_s = SecondsSince(cut);
      if (server_s == 0 && !listed_as_connected()) server_s = SecondsSince(cut);
      return agent_s > 0 && server_s > 0;
    })) << agent.Output();
    std::this_thread::sleep_for(std::chrono::milliseconds(random.Below(5'000)));
    std::cout << "Cut " << (at_the_pc ? "at the PC" : "at the switch") << ": the agent notices after "
              << agent_s << " s, the server after " << server_s << " s, ";
    resume();

    // One that may be over before anybody notices, so that only TCP gets over it.
    const int short_ms = random.Between(1'000, round == 0 ? 3'000 : 16'000);
    Cut(at_the_pc);
    std::this_thread::sleep_for(std::chrono::milliseconds(short_ms));
    std::cout << "Cut for " << short_ms << " ms: ";
    resume();
  }
  lan.StopRacing();
  EXPECT_EQ(lan.AwaitRaces(kHttpPort), "");
  EXPECT_EQ(CheckStoredOnce(data), "");
}

// Here the PC holds the server's database.
TEST_F(CableTest, AServerNoticesACutToItsDatabaseAndTakesItUpAgain) {
  const TempFolder folder;
  std::filesystem::permissions(folder.path(), std::filesystem::perms::all);
  Command start = pc_->Run(
      {"setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", "--pdeathsig=KILL", "sh", "-ec", R"(
      for bin in /usr/lib/postgresql/*/bin; do PATH=$bin:$PATH; done
      initdb --no-sync --no-locale --encoding=UTF8 --username=blurlan data
      echo 'host all all 192.0.2.1/32 trust' > data/pg_hba.conf
      exec postgres -D data -k '' -h 192.0.2.2)"});
  start.folder = folder.path();
  const Process postgres(start);
  ASSERT_TRUE(Says(postgres, "ready to accept connections")) << postgres.Output();
  Server server({"--database-url", "postgresql://blurlan@192.0.2.2/postgres"});
  Lan lan(server.data() / "agent.conf", {.pcs = 1});
  lan.StartAgents();
  lan.KeepRacing(1);
  ASSERT_TRUE(Eventually([&] { return !Matches(server.http_port()).empty(); }));

  Cut(/*at_the_pc=*/false);
  const Clock::time_point cut = Clock::now();
  ASSERT_TRUE(Says(server.process(), "Results are not being updated")) << server.process().Output();
  std::cout << "The server notices after " << SecondsSince(cut) << " s\n";
  // At once, so that a session of its own that PostgreSQL still kept would be in its way.
  Mend();
  lan.StopRacing();
  EXPECT_EQ(lan.AwaitRaces(server.http_port()), "") << server.process().Output();
}

}  // namespace
}  // namespace blurlan::testing
