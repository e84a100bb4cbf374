// A name is text wherever it is printed, whatever a PC put in it.
#include "tests/cli/desk.h"

namespace blurlan::testing {
namespace {

using ControlNamesTest = DeskTest;

TEST_F(ControlNamesTest, StayTextInTablesExportsAndMetricsAndImportAgain) {
  const std::string escape = "A\x1B[2J\xC2\x9B";
  Party party;
  party.AddRace({}, party.AddEntrants(2));
  Replay(party.captures, {escape, std::string("B\0o", 3)}, 1);
  const auto is_text = ::testing::Truly([](const std::string& text) {
    return text.find_first_of(std::string("\x1B\x9B\0", 3)) == std::string::npos;
  });
  EXPECT_THAT(Run({"results"}), ::testing::AllOf(is_text, ::testing::HasSubstr("A\uFFFD[2J\uFFFD")));

  const std::string csv = Run({"results", "-f", "csv"});
  EXPECT_THAT(csv,
              ::testing::AllOf(is_text, ::testing::HasSubstr(",A?[2J?,"), ::testing::HasSubstr(",B?o,")));
  const Server other;
  const std::string file = server_.folder() / "results.csv";
  WriteFile(file, csv);
  EXPECT_EQ(Text(other.Cli({"import", file})), "Imported. Races added: 1, replaced: 0, unchanged: 0.\n");

  Rule({"tournament", "create", "Cup", "--series", "--rounds", "1", escape, "Cy"});
  EXPECT_THAT(Run({"tournament", "export", "Cup", "--table", "standings"}),
              ::testing::AllOf(is_text, ::testing::HasSubstr(",A?[2J?,")));

  server_.Psql("UPDATE agents SET machine = '" + escape + "'");
  EXPECT_THAT(server_.Get("/metrics").body,
              ::testing::AllOf(is_text, ::testing::HasSubstr("{machine=\"A?[2J?\"}")));
}

}  // namespace
}  // namespace blurlan::testing
