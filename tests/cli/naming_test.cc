#include "server/cli/naming.h"

#include <gtest/gtest.h>

namespace blurlan::cli {
namespace {

// The racer's number, or the refusal.
std::string Find(const std::vector<std::string>& names, const std::string& word) {
  v1::Match match;
  match.set_id("m-2");
  for (const std::string& name : names) {
    v1::Racer& racer = *match.add_racers();
    racer.set_id(match.racers_size());
    racer.set_name(name);
    racer.set_machine("PC-" + std::to_string(racer.id()));
  }
  const absl::StatusOr<uint32_t> found = FindRacer(match, word);
  return found.ok() ? std::to_string(*found) : std::string{found.status().message()};
}

TEST(NamingTest, AnExactNameComesFirstAndThenAnyLetterCase) {
  const std::vector<std::string> names = {"Zoë", "ada", "Ada", "", "Bo", "Bo"};
  EXPECT_EQ(Find(names, "ZOË"), "1");
  EXPECT_EQ(Find(names, "ada"), "2");
  EXPECT_EQ(Find(names, "Ada"), "3");
  EXPECT_EQ(Find(names, "car 4"), "4");
  EXPECT_EQ(Find(names, "Bo (PC-6)"), "6");
  EXPECT_EQ(Find(names, "ADA"),
            "'ADA' could be more than one racer of this match; write no.2 for 'ada' or no.3 for 'Ada'.");
  EXPECT_EQ(
      Find(names, "Bo"),
      "'Bo' could be more than one racer of this match; write no.5 for 'Bo (PC-5)' or no.6 for 'Bo (PC-6)'.");
  for (const std::string word : {"", " ", "0", "7", "+1", "Zo"}) {
    EXPECT_EQ(Find(names, word), "No racer of this match is '" + word + "'; 'blurlan card m-2' lists them.");
  }
}

TEST(NamingTest, ANameThatIsANumberIsNeverTakenForAnother) {
  const std::vector<std::string> names = {"2", "Bo", "3", "47", "no.2"};
  EXPECT_EQ(Find(names, "3"), "3");
  EXPECT_EQ(Find(names, "47"), "4");
  EXPECT_EQ(Find(names, "2"),
            "'2' could be more than one racer of this match; write no.1 for '2' or no.02 for 'Bo'.");
  EXPECT_EQ(Find(names, "no.1"), "1");
  EXPECT_EQ(Find(names, "no.02"), "2");
}

}  // namespace
}  // namespace blurlan::cli
