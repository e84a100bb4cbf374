// docs/scanning.md, followed in the stand-in game.
#include <google/protobuf/util/json_util.h>
#include <unistd.h>

#include <regex>

#include "agent/sim/flags.h"
#include "agent/sim/instance.h"
#include "blurlan/v1/query.pb.h"
#include "tests/agent/scan/process/scanner.h"
#include "tests/wine/wine.h"

namespace blurlan::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class ScanGameTest : public ScannerTest {
 protected:
  struct Screen {
    std::string place;
    std::string finished;
    std::string health;
  };

  void Start(std::vector<std::string> flags) {
    const std::vector<std::string> race = sim::RaceFlags(script_.options);
    flags.insert(flags.end(), race.begin(), race.end());
    flags.insert(flags.end(), {"--name", "Zoë", "--menu-ms", "300"});
    blur_.emplace(game_.Run({flags, "dinput8=n,b", {"BLURLAN_RINGS=" + WindowsPath(game_ / "rings")}}));
    pid_ = std::to_string(blur_->pid());
  }

  // Plays on until the screen shows another place or the finish, and pauses. Absent after the race.
  std::optional<Screen> NextScreen() {
    WriteFile(game_ / ("go" + std::to_string(pauses_)), "");
    const std::regex line("pause " + std::to_string(++pauses_) +
                          R"(: place=(\d+) finished=(\d) health=(\d+)\s)");
    std::string output;
    std::smatch screen;
    EXPECT_TRUE(Eventually([&] {
      output = blur_->Output();
      return std::regex_search(output, screen, line) || output.find("race 1: end") != std::string::npos;
    }));
    return screen.empty() ? std::nullopt : std::optional(Screen{screen[1], screen[2], screen[3]});
  }

  std::string ScanFromWindows(const std::vector<std::string>& words) {
    const Outcome outcome = RunToEnd(wine_.Run(game_ / "blurlan-scan.exe", {words}));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.output;
    return outcome.output;
  }

  sim::Script script_ = sim::MakeScript({.cars = 6});
  const Wine wine_;
  const GameFolder game_{wine_};
  std::optional<Process> blur_;
  std::string pid_;
  int pauses_ = 0;
};

// The newest match, once the server has that many and their races have ended.
v1::Match AwaitMatch(const Server& server, int count) {
  v1::Match match;
  EXPECT_TRUE(Eventually([&] {
    using google::protobuf::util::JsonStringToMessage;
    v1::ListMatchesReply list;
    match.Clear();
    return JsonStringToMessage(server.Get("/api/v1/matches").body, &list).ok() &&
           list.matches_size() == count &&
           JsonStringToMessage(server.Get("/api/v1/matches/" + list.matches(0).id()).body, &match).ok() &&
           match.views_size() == 1 && !match.views(0).running();
  }));
  return match;
}

TEST_F(ScanGameTest, APlaceThatWasFoundByScanningGivesResultsFromTheGame) {
  const Server server;
  game_.Install("blurlan_hook.dll", "dinput8.dll");
  const Process agent(server.Agent({"--rings", game_ / "rings"}));
  Start({"--pause", "go"});
  std::optional<Screen> screen = NextScreen();
  ASSERT_TRUE(screen) << blur_->Output();
  Scan({"search", "u8", screen->place, "--pid", pid_, "--in", "racer,car", "--size", "0x800", "--key",
        "racer.place"});
  Scan({"search", "u8", "0", "--pid", pid_, "--in", "racer", "--size", "0x800", "--key", "racer.finished",
        "--file", "finish"});
  std::vector<std::string> places;
  std::vector<std::string> finishes;
  while ((screen = NextScreen())) {
    places = ResultLines(Scan({"narrow", "equal", screen->place}));
    finishes = ResultLines(Scan({"narrow", "equal", screen->finished, "--file", "finish"}));
  }
  ASSERT_EQ(blur_->Wait(), 0);
  ASSERT_THAT(places, ElementsAre(StartsWith("racer.place = u8[racer + ")));
  ASSERT_THAT(finishes, ElementsAre(StartsWith("racer.finished = u8[racer + ")));
  EXPECT_NE(AwaitMatch(server, 1).place_source(), v1::PLACE_SOURCE_GAME);

  WriteFile(game_ / "blurlan.profile", places[0] + "\n" + finishes[0] + "\n");
  script_ = sim::MakeScript({.seed = 2, .cars = 6});
  Start({});
  ASSERT_EQ(blur_->Wait(), 0);
  const v1::Match match = AwaitMatch(server, 2);
  EXPECT_EQ(match.place_source(), v1::PLACE_SOURCE_GAME);
  ASSERT_EQ(match.racers_size(), 6);
  const sim::Instance instance(script_, 0);
  for (const v1::Racer& racer : match.racers()) {
    const sim::CarState last =
        instance.RacerAt(static_cast<int>(racer.seats(0).index()), script_.duration_ms);
    EXPECT_EQ(racer.place(), last.finished ? last.place : 0);
  }
}

TEST_F(ScanGameTest, TheGameIsShownSearchedAndTraced) {
  Start({"--pause", "go"});
  const std::optional<Screen> screen = NextScreen();
  ASSERT_TRUE(screen) << blur_->Output();
  EXPECT_THAT(Scan({"info", "--pid", pid_}),
              AllOf(HasSubstr("32-bit"), HasSubstr("has the profile's code"), HasSubstr("race.count = 6"),
                    HasSubstr("player.name = \"Zoë\""), HasSubstr("racer.address = [")));
  EXPECT_THAT(Scan({"inspect", "racer", "--pid", pid_}),
              HasSubstr("+0x3dc racer.health = " + screen->health));
  EXPECT_THAT(Scan({"inspect", "cars", "--pid", pid_}),
              AllOf(HasSubstr("cars 5 at"), HasSubstr("+0x130 racer.position")));
  WriteFile(folder_ / "slots", "table slots = start race + 0x68, stride 0x10, count 6, used u32[item]\n");
  EXPECT_THAT(Scan({"inspect", "slots", "--pid", pid_, "--profile", "slots"}), HasSubstr("slots 5 at"));
  EXPECT_THAT(Scan({"bytes", "8B 01 85 C0 74 ?? * C2 10 00", "--code", "--pid", pid_}),
              HasSubstr("0x535770 "));
  EXPECT_THAT(Scan({"bytes", "--text", "Zoë", "--pid", pid_}), HasSubstr("0x10e6b28 "));
  const std::string race_count = "[[[[0x11aa04c] + 0xc90] + 0x30] + 0xa10] + 0x1a0";
  Scan({"pointers", "--pid", pid_, "--address", "race + 0x1a0", "--depth", "4", "--out", "chains"});
  EXPECT_THAT(ReadFile(folder_ / "chains"), HasSubstr(race_count));
  ExpectRefusal({"trace", "racer.place", "--pid", pid_}, "The profile has no");
  ExpectRefusal({"search", "u8", "1", "--pid", pid_, "--in", "racr"}, "racr");

  Process trace({{Program("blurlan-scan"), "trace", "racer.position", "--pid", pid_, "--every", "20"}});
  WriteFile(game_ / "go", "");
  ASSERT_EQ(blur_->Wait(), 0) << blur_->Output();
  EXPECT_EQ(trace.Wait(), 0);
  EXPECT_GT(ResultLines(trace.Output()).size(), 20) << trace.Output();
}

TEST_F(ScanGameTest, TheScannerForWindowsFindsValuesAndChains) {
  // Other tests run their Blur.exe in the same prefix.
  const std::string name = "Blur" + std::to_string(getpid()) + ".exe";
  game_.Install("Blur.exe", name);
  game_.Install("blurlan-scan.exe", "blurlan-scan.exe");
  blur_.emplace(wine_.Run(game_ / name, {{"--pause", "go", "--cars", "6", "--menu-ms", "100"}}));
  const std::optional<Screen> screen = NextScreen();
  ASSERT_TRUE(screen) << blur_->Output();
  EXPECT_THAT(ScanFromWindows({"search", "i32", screen->health, "--name", name, "--in", "racer"}),
              HasSubstr("i32[racer + 0x3dc]"));
  EXPECT_THAT(ScanFromWindows({"narrow", "unchanged"}), HasSubstr("i32[racer + 0x3dc]"));
  ScanFromWindows({"pointers", "--name", name, "--address", "race", "--depth", "4", "--out", "chains"});
  EXPECT_THAT(ReadFile(game_ / "chains"), HasSubstr("[[[[0x11aa04c] + 0xc90] + 0x30] + 0xa10] + 0x0"));
}

}  // namespace
}  // namespace blurlan::testing
