// The leads, as the real DLL records them from the stand-in.

#include <gmock/gmock.h>

#include <set>

#include "agent/sim/instance.h"
#include "tests/agent/hook/hook_fixture.h"
#include "tests/agent/ring/outline.h"

namespace blurlan::hook {
namespace {

class HookLeadsTest : public HookFixture {
 protected:
  using Items = std::vector<std::string>;

  void Race(sim::Table table) {
    race_.cars = 5;
    race_.results_ms = 2000;
    race_.table = table;
    Install({"dinput8.dll"});
    ASSERT_NO_FATAL_FAILURE(
        Start({"--player", "Ada", "--player", "Zoë", "--player", "Cy", "--player", "Di", "--player", "Ed"}));
    Finish();
  }
  std::vector<Items> Values(const std::string& name) const { return testing::Values(Records(), name); }
  static Items Zeros() { return Items(20, std::string(8, '\0')); }

  Items Result() const {
    const sim::Script script = sim::MakeScript(race_);
    Items table = Zeros();
    for (int car = 0; car < race_.cars; ++car) {
      const int place = script.cars[car].place.value();
      table[place - 1][0] = static_cast<char>(place);
      table[place - 1][race_.table_field_bytes] =
          static_cast<char>(sim::Instance(script, kOwnCar).IndexOf(car));
    }
    return table;
  }
};

TEST_F(HookLeadsTest, AFilledTableEndsWithTheResultAndTheLobbyHasEverybody) {
  race_.photo_finish = {3, 2};
  ASSERT_NO_FATAL_FAILURE(Race(sim::Table::kFilled));
  ExpectTheScript();
  EXPECT_EQ(Values("results").back(), Result());
  EXPECT_EQ(Values("results_pointed"), std::vector<Items>{Items()});

  std::string initials;
  const Items names = Values("member_name").at(0);
  for (const std::string& name : names) initials += name.at(0);
  EXPECT_THAT(initials, ::testing::UnorderedElementsAre('A', 'Z', 'C', 'D', 'E'));
  EXPECT_EQ(names.at(0), std::string("Z\0o\0\xeb", 5) + std::string(27, '\0'));
  EXPECT_EQ(Values("member_state").back(), Items(5, std::string("\x11\0\0\0", 4)));
  EXPECT_EQ(Values("mode"), std::vector<Items>{Items{"\x1b"}});
  // The fifth car's pointer dangles.
  EXPECT_EQ(Values("car_model"), std::vector<Items>{Items(4, "simulated_car" + std::string(19, '\0'))});
}

TEST_F(HookLeadsTest, APointedTableFollowsTheStartOfEachNumberOfCars) {
  race_.table_pointed = true;
  race_.table_field_bytes = 1;
  race_.loading_ms = 1500;
  race_.load_one_by_one = true;
  ASSERT_NO_FATAL_FAILURE(Race(sim::Table::kFilled));
  EXPECT_GT(testing::All<ring::RaceStart>(Records()).size(), 1);
  EXPECT_GT(Values("results").size(), 1);
  EXPECT_THAT(Values("results"), ::testing::Each(Zeros()));
  EXPECT_EQ(Values("results_pointed").back(), Result());
}

TEST_F(HookLeadsTest, AnEmptyTableIsWrittenOnce) {
  ASSERT_NO_FATAL_FAILURE(Race(sim::Table::kEmpty));
  ExpectTheScript();
  EXPECT_EQ(Values("results"), std::vector<Items>{Zeros()});
}

TEST_F(HookLeadsTest, RubbishIsSlowedAndCostsNoEvent) {
  ASSERT_NO_FATAL_FAILURE(Race(sim::Table::kRubbish));
  ExpectTheScript();
  const std::vector<Items> tables = Values("results");
  EXPECT_GT(std::set(tables.begin(), tables.end()).size(), 2);
  // By the ring's own clock, so a slow machine changes nothing.
  EXPECT_LE(std::ssize(tables), 6 + (Records().back().at_ms - Records().front().at_ms) / 1000);
}

TEST_F(HookLeadsTest, AnUnreadableTableHasNoItemsAndCrashesNothing) {
  ASSERT_NO_FATAL_FAILURE(Race(sim::Table::kUnreadable));
  ExpectTheScript();
  EXPECT_EQ(Values("results_pointed"), std::vector<Items>{Items()});
}

}  // namespace
}  // namespace blurlan::hook
