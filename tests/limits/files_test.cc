// Capture files as editors and crashes leave them, through the real agent and server.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <fstream>

#include "absl/strings/str_replace.h"
#include "tests/e2e/api.h"

namespace blurlan::testing {
namespace {

using ::testing::HasSubstr;

std::string Utf16(const std::string& ascii, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

class FileLimitsTest : public ::testing::Test {
 protected:
  Outcome ReplayText(const std::string& text) {
    WriteFile(file_, text);
    return RunToEnd(server_.Agent({"replay", file_}));
  }
  void ExpectAllStored() const {
    size_t records = 0;
    for (const Capture& capture : party_.captures) records += capture.records.size() - 1;
    EXPECT_EQ(server_.Psql("SELECT sum(last_seq - first_seq + 1) FROM capture_batches"),
              std::to_string(records) + "\n");
    EXPECT_EQ(server_.Psql("SELECT count(*) FROM capture_conflicts"), "0\n");
    EXPECT_EQ(AwaitParty(server_, party_), "");
  }

  Party party_;
  Server server_;
  const std::filesystem::path file_ = server_.folder() / "capture.jsonl";
};

TEST_F(FileLimitsTest, ASavedTornOrJoinedFileDeliversAllThatItHolds) {
  party_.AddRace({.cars = 6}, party_.AddEntrants(6));
  const auto text = [&](int pc) { return party_.captures[pc].Text(); };
  const auto windows = [&](int pc) { return absl::StrReplaceAll(text(pc), {{"\n", "\r\n\r\n"}}); };
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + windows(0), Utf16(windows(1), false), Utf16(text(2), true)}) {
    const Outcome outcome = ReplayText(saved);
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.output, HasSubstr("the server has all"));
  }
  const std::string stump = R"({"atMs":999999,"sam)";
  for (const std::string& torn : {text(3) + stump, text(4) + stump + text(5)}) {
    const Outcome outcome = ReplayText(torn);
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.output, HasSubstr("stops in the middle of line"));
  }
  ExpectAllStored();
}

TEST_F(FileLimitsTest, AHugeLineWithoutAnEndIsNeverHeldInMemory) {
  party_.AddRace({}, party_.AddEntrants(1));
  // The most that any ended child has held, in MiB.
  const auto peak_mib = [] {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss >> 10;
  };
  ASSERT_EQ(ReplayText(party_.captures[0].Text()).exit_code, 0);
  const int64_t usual_mib = peak_mib();

  std::ofstream output(file_, std::ios::app);
  // One buffer, as a child's peak starts from ours, and a sanitizer keeps what is freed.
  const std::string piece(1 << 20, 'x');
  for (int mib = 0; mib < 128; ++mib) output << piece;
  output.close();
  EXPECT_EQ(CheckRefusal(RunToEnd(server_.Agent({"replay", file_})), "longer than 262144", "fresh export"),
            "");
  EXPECT_LT(peak_mib(), usual_mib + 32);
  ExpectAllStored();
}

TEST_F(FileLimitsTest, TwentyNewAgentsOnOneAddressFlushThreeRacesEach) {
  const std::vector<Entrant> entrants = party_.AddEntrants(20);
  for (uint64_t race = 0; race < 15; ++race) {
    std::vector<Entrant> heat(entrants.begin() + race % 5 * 4, entrants.begin() + race % 5 * 4 + 4);
    for (Entrant& entrant : heat) entrant.car %= 4;
    party_.AddRace({.seed = race + 1, .cars = 4}, heat, race * 100'000);
  }
  std::vector<std::string> files;
  files.reserve(party_.captures.size());
  for (const Capture& capture : party_.captures) files.push_back(capture.Write(server_.folder().path()));
  std::deque<Process> agents;
  for (const std::string& file : files)
    agents.emplace_back(server_.Agent({"replay", file}, "agent-" + std::to_string(agents.size())));
  for (Process& agent : agents) EXPECT_EQ(agent.Wait(300), 0) << agent.Output();
  ExpectAllStored();
}

}  // namespace
}  // namespace blurlan::testing
