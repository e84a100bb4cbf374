// The stand-in game alone under Wine.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <iomanip>
#include <sstream>

#include "agent/sim/flags.h"
#include "agent/sim/instance.h"
#include "tests/wine/wine.h"

namespace blurlan::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> Join(std::vector<std::string> flags, const std::vector<std::string>& more) {
  flags.insert(flags.end(), more.begin(), more.end());
  return flags;
}

std::string StartLine(int race, const sim::Script& script) {
  std::ostringstream line;
  line << "race " << race << ": start fingerprint=" << std::hex << std::setw(16) << std::setfill('0')
       << script.Fingerprint();
  return line.str();
}

class StandIn : public ::testing::Test {
 protected:
  Outcome ShowMenu(const std::vector<std::string>& flags, const std::string& build = "Blur.exe") {
    const GameFolder game(wine_, build);
    return RunToEnd(game.Run({.flags = Join({"--races", "0", "--menu-ms", "200"}, flags)}));
  }

  Wine wine_;
};

TEST_F(StandIn, PlaysTheNativeScriptsWithoutAFault) {
  const sim::RaceOptions options = {.seed = 7,
                                    .cars = 4,
                                    .laps = 1,
                                    .length_m = 100,
                                    .grid_ms = 200,
                                    .cool_down_ms = 200,
                                    .collisions_per_minute = 0};
  const GameFolder game(wine_);
  const Outcome outcome = RunToEnd(
      game.Run({.flags = Join(sim::RaceFlags(options),
                              {"--races", "2", "--car", "3", "--name", "Zoë", "--menu-ms", "100", "--dangle",
                               "cars", "--dangle", "race", "--second-thread", "noise"})}));
  ASSERT_EQ(outcome.exit_code, 0) << outcome.output;
  EXPECT_THAT(outcome.output, HasSubstr("dinput8: result=0x00000000"));
  int race = 0;
  int pickups = 0;
  for (const sim::Script& script : sim::Series(options, 2)) {
    EXPECT_THAT(outcome.output, HasSubstr(StartLine(++race, script)));
    pickups += std::ssize(sim::Instance(script, 3).Messages());
  }
  auto summary = StandInSummary(outcome.output);
  EXPECT_GT(pickups, 0);
  EXPECT_EQ(summary["pickups"], pickups);
  EXPECT_GT(summary["unheard"], 0);
  EXPECT_EQ(summary["delivered"] + summary["unheard"], summary["sends"]);
  EXPECT_EQ(summary["patched"], 0);
}

TEST_F(StandIn, MakesTheSameFullRacesAsTheNativeBuild) {
  const GameFolder game(wine_);
  for (const sim::Shape shape : {sim::Shape::kLoop, sim::Shape::kFigureEight, sim::Shape::kPointToPoint}) {
    // This instance's player quits on the grid, which spares the test the wait.
    const sim::RaceOptions options = {.seed = 0xfedcba9876543210,
                                      .cars = 20,
                                      .shape = shape,
                                      .length_m = 3000,
                                      .splash_percent = 30,
                                      .quits = {{.car = 0, .at_ms = 0}}};
    const Outcome outcome = RunToEnd(game.Run({.flags = Join(sim::RaceFlags(options), {"--menu-ms", "0"})}));
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.output, HasSubstr(StartLine(1, sim::MakeScript(options))));
  }
}

TEST_F(StandIn, MakesTheSameScriptsAsTheNativeBuildUnderTheGamesRules) {
  const GameFolder game(wine_);
  sim::RaceOptions race = {.cars = 8,
                           .quits = {{.car = 0, .at_ms = 0}},
                           .winner_screen_ms = 1000,
                           .timers = true,
                           .mods = {{1, sim::Mod::kLastGasp}, {2, sim::Mod::kVampiricWreck}},
                           .slow_cars = {{3, 10}}};
  sim::RaceOptions arena = race;
  arena.mode = sim::Mode::kMotorMash;
  race.photo_finish = {4, 5};
  for (const sim::RaceOptions& options : {race, arena}) {
    const Outcome outcome = RunToEnd(game.Run({.flags = Join(sim::RaceFlags(options), {"--menu-ms", "0"})}));
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.output, HasSubstr(StartLine(1, sim::MakeScript(options))));
  }
}

TEST_F(StandIn, HoldsUntilTheFilesAppear) {
  const GameFolder game(wine_);
  Process process(game.Run({.flags = {"--quit", "0@0", "--menu-ms", "0", "--hold", WindowsPath(game / "gö"),
                                      "--hold-end", "stop"}}));
  ASSERT_TRUE(Eventually([&] { return process.Output().find("holding\n") != std::string::npos; }));
  EXPECT_THAT(process.Output(), Not(HasSubstr("race 1")));
  WriteFile(game / "gö", "");
  ASSERT_TRUE(Eventually([&] { return process.Output().find("holding at the end") != std::string::npos; }));
  EXPECT_TRUE(process.Running());
  WriteFile(game / "stop", "");
  EXPECT_EQ(process.Wait(), 0);
}

TEST_F(StandIn, ASoundModSeesEverySendAndIsNoFault) {
  const Outcome outcome = ShowMenu({"--mod", "before", "--second-thread", "pickups"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.output;
  auto summary = StandInSummary(outcome.output);
  EXPECT_GT(summary["unheard"], 0);
  EXPECT_EQ(summary["mod_saw"], summary["sends"]);
  EXPECT_EQ(summary["patched"], 1);
}

TEST_F(StandIn, NoticesEachWayThatAModBreaksASend) {
  const std::map<std::string, std::string> faults = {
      {"ebx", "a send changed ebx"},
      {"esi", "a send changed esi"},
      {"edi", "a send changed edi"},
      {"ebp", "a send changed ebp"},
      {"stack", "a send moved the stack pointer"},
      {"x87", "a send changed the x87 stack"},
      {"drop", "the listener missed an event"},
      {"repeat", "the listener got an event twice"},
      {"argument", "the listener got other arguments"},
      {"payload", "the listener got a changed payload"},
      {"lookup", "the look-up was called with the wrong this"}};
  for (const auto& [bug, fault] : faults) {
    const Outcome outcome = ShowMenu({"--mod", "before", "--mod-bug", bug});
    EXPECT_EQ(outcome.exit_code, 1) << bug;
    EXPECT_THAT(outcome.output, HasSubstr("fault: " + fault));
    EXPECT_EQ(outcome.output.find("fault: "), outcome.output.rfind("fault: ")) << outcome.output;
  }
}

TEST_F(StandIn, NoticesALookUpOffTheGamesThread) {
  const GameFolder game(wine_);
  Process process(game.Run({.flags = {"--races", "0", "--hold", "stop", "--mod", "before", "--mod-bug",
                                      "lookup", "--second-thread", "noise"}}));
  EXPECT_TRUE(
      Eventually([&] { return process.Output().find("off the game's thread") != std::string::npos; }));
  WriteFile(game / "stop", "");
  EXPECT_EQ(process.Wait(), 1);
}

TEST_F(StandIn, TheOtherAndThePackedBuildRunUntouched) {
  for (const std::string build : {"BlurOther.exe", "BlurPacked.exe"}) {
    const Outcome outcome = ShowMenu({"--unpack-ms", "50"}, build);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.output;
    EXPECT_THAT(outcome.output, HasSubstr("sends=50 "));
    EXPECT_THAT(outcome.output, HasSubstr("patched=0"));
    // A mod that looks for the game's bytes does not find them.
    EXPECT_THAT(ShowMenu({"--unpack-ms", "50", "--mod", "before"}, build).output, HasSubstr("found neither"));
  }
}

TEST_F(StandIn, LoadsModsBothWaysAndReportsOneThatIsMissing) {
  const Outcome outcome =
      ShowMenu({"--load", "version.dll", "--load-from-dllmain", "winmm.dll", "--load", "missing.asi"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.output, HasSubstr("loaded: version.dll"));
  EXPECT_THAT(outcome.output, HasSubstr("loaded: winmm.dll"));
  EXPECT_THAT(outcome.output, HasSubstr("fault: cannot load missing.asi"));
}

TEST_F(StandIn, RefusesABadFlag) {
  const Outcome outcome = ShowMenu({"--cars", "21"});
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.output, HasSubstr("cars must be from 1 to 20"));
}

}  // namespace
}  // namespace blurlan::testing
