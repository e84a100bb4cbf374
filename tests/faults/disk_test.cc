// Full disks. Each is a tmpfs in a mount namespace of the test's own.
#include <gtest/gtest.h>
#include <sched.h>
#include <sys/mount.h>

#include <fstream>

#include "agent/ring/folder.h"
#include "tests/faults/lan.h"

namespace blurlan::testing {
namespace {

namespace fs = std::filesystem;

// Takes the place of a folder, with what is in it.
class SmallDisk {
 public:
  SmallDisk(fs::path folder, int megabytes) : folder_(std::move(folder)) {
    const fs::path before = folder_.string() + ".before";
    fs::create_directories(folder_);
    fs::rename(folder_, before);
    fs::create_directory(folder_);
    const std::string size = "size=" + std::to_string(megabytes) + "m";
    if (mount("tmpfs", folder_.c_str(), "tmpfs", 0, size.c_str()) != 0 ||
        RunToEnd({{"cp", "-aT", before, folder_}}).exit_code != 0) {
      throw std::runtime_error("cannot put a tmpfs on " + folder_.string());
    }
  }
  SmallDisk(const SmallDisk&) = delete;
  SmallDisk& operator=(const SmallDisk&) = delete;
  ~SmallDisk() { umount2(folder_.c_str(), MNT_DETACH); }

  void Fill() const {
    const std::string page(4096, 'x');
    for (std::ofstream file(folder_ / "filler", std::ios::app); file << page << std::flush;) {
    }
  }
  void Free() const { fs::remove(folder_ / "filler"); }

 private:
  const fs::path folder_;
};

class FullDiskTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (unshare(CLONE_NEWNS) != 0) GTEST_SKIP() << "Making a mount namespace takes root.";
    ASSERT_EQ(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), 0);
  }
};

TEST_F(FullDiskTest, OnAPcTheRaceWaitsInTheRingUntilThereIsRoom) {
  const Server server;
  Lan lan(server.data() / "agent.conf", {.pcs = 1});
  const SmallDisk disk(lan.state(0), 1);
  ASSERT_TRUE(Says(lan.StartAgent(0), "Connected"));
  lan.StartRace({});
  lan.PlayUntil(3'000);
  ASSERT_TRUE(Eventually([&] { return StoredRecords(server.data()) > 0; }));
  disk.Fill();
  lan.FinishRace();
  ASSERT_TRUE(Says(lan.agent(0), "is full; free some space."));

  // It also starts on a full disk, and keeps the ring of a game that has ended.
  lan.CloseGames();
  ASSERT_TRUE(Says(lan.StartAgent(0), "is full; free some space."));
  EXPECT_EQ(ring::ListRings(lan.rings(0)).size(), 1);
  disk.Free();
  EXPECT_EQ(lan.AwaitRaces(server.http_port()), "");
  EXPECT_EQ(CheckStoredOnce(server.data()), "");
}

TEST_F(FullDiskTest, AFullSpoolIsDeliveredAndThenMakesRoomByItself) {
  Server server;
  Lan lan(server.data() / "agent.conf", {.pcs = 1});
  const SmallDisk disk(lan.state(0), 1);
  server.Stop();
  lan.Race({.laps = 4});
  lan.CloseGames();
  ASSERT_TRUE(Says(lan.StartAgent(0), "has ended"));
  disk.Fill();

  // The next game finds no room, and what is in its way may not go before the server has it.
  Lan next(server.data() / "agent.conf", {.pcs = 1});
  next.Race({.seed = 2});
  Command both = lan.AgentCommand(0);
  both.arguments.insert(both.arguments.end(), {"--rings", next.rings(0)});
  ASSERT_TRUE(Says(lan.StartAgent(0, both), "is full"));
  const fs::path first = lan.state(0) / "spool" / (lan.stream_id(0) + ".spool");
  EXPECT_TRUE(fs::exists(first));
  server.Start();
  EXPECT_TRUE(Eventually([&] {
    return std::ranges::count(Matches(server.http_port()), v1::MATCH_STATE_FINISHED, &v1::Match::state) == 2;
  })) << lan.agent(0).Output();
  EXPECT_FALSE(fs::exists(first));
  EXPECT_EQ(CheckStoredOnce(server.data()), "");
}

TEST_F(FullDiskTest, OnTheServerRecordsWaitOnThePcsUntilThereIsRoom) {
  Server server;
  ASSERT_EQ(server.Stop(), 0);
  const SmallDisk disk(server.data(), 100);
  server.Start();
  Lan lan(server.data() / "agent.conf", {});
  lan.StartAgents();
  lan.Race({});
  ASSERT_EQ(lan.AwaitRaces(server.http_port()), "");

  disk.Fill();
  lan.Race({.seed = 2, .cars = 20});
  ASSERT_TRUE(Says(lan.agent(0), "has disk space. Records wait on this PC")) << lan.agent(0).Output();
  EXPECT_TRUE(Says(server.process(), "No space left on device")) << server.process().Output();
  // PostgreSQL stops when it has no room for its write-ahead log, and cannot start without some.
  server.Psql("SELECT pg_switch_wal()");
  ASSERT_TRUE(Says(server.process(), "PostgreSQL stopped")) << server.process().Output();
  disk.Fill();
  lan.Race({.seed = 3});

  disk.Free();
  EXPECT_EQ(lan.AwaitRaces(server.http_port()), "") << server.process().Output();
  EXPECT_EQ(CheckStoredOnce(server.data()), "");
}

}  // namespace
}  // namespace blurlan::testing
