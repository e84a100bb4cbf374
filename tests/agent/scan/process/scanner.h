#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <vector>

#include "tests/support/server.h"

namespace blurlan::testing {

// Those that are neither empty nor a comment.
inline std::vector<std::string> ResultLines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (!line.empty() && line[0] != '#') lines.push_back(line);
  }
  return lines;
}

// Runs blurlan-scan in a folder of its own.
class ScannerTest : public ::testing::Test {
 protected:
  Outcome Try(std::vector<std::string> words) const {
    words.insert(words.begin(), Program("blurlan-scan"));
    return RunToEnd({words, {}, folder_.path()});
  }
  std::string Scan(const std::vector<std::string>& words) const {
    const Outcome outcome = Try(words);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.output;
    return outcome.output;
  }
  void ExpectRefusal(const std::vector<std::string>& words, const std::string& cause) const {
    const Outcome outcome = Try(words);
    EXPECT_EQ(outcome.exit_code, 1) << outcome.output;
    EXPECT_THAT(outcome.output, ::testing::HasSubstr(cause));
  }

  const TempFolder folder_;
};

}  // namespace blurlan::testing
