#include "server/store/write_behind.h"

#include <gtest/gtest.h>

namespace blurlan::store {
namespace {

class Notebook final : public Sql {
 public:
  absl::StatusOr<Rows> Query(const std::string& statement, const std::vector<Value>& parameters) override {
    text += statement + (parameters.empty() ? "" : parameters[0].data());
    if (statement == "bad") return absl::UnavailableError("");
    return Rows{Row({text})};
  }

  std::string text;
};

TEST(WriteBehindTest, AQuerySeesEveryEarlierStatementInOrder) {
  Notebook notebook;
  WriteBehind behind(notebook);
  std::string expected;
  for (int n = 0; n < 500; ++n) {
    ASSERT_TRUE(behind.Run(" ", {n}).ok());
    expected += " " + std::to_string(n);
    if (n % 100 != 99) continue;
    EXPECT_EQ(behind.Query("", {}).value().at(0).Text(0), expected);
  }
}

TEST(WriteBehindTest, AFailureStopsAllAfterItAndShowsBeforeTheCommit) {
  Notebook notebook;
  WriteBehind behind(notebook);
  for (const char* statement : {"good ", "bad", " late"}) behind.Run(statement).IgnoreError();
  EXPECT_TRUE(absl::IsUnavailable(behind.Finish()));
  EXPECT_FALSE(behind.Query(" later", {}).ok());
  EXPECT_EQ(notebook.text, "good bad");
}

}  // namespace
}  // namespace blurlan::store
