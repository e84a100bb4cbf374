// A real server with a referee at the command line, whose work the public API shows.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "blurlan/v1/query.pb.h"
#include "tests/party/party.h"
#include "tests/support/server.h"

namespace blurlan::testing {

using Words = std::vector<std::string>;

// The output, or "exit N: " and the output.
std::string Text(const Command& command);
// The same command, reading that file.
Command Fed(const std::string& path, Command command);
// What follows `label` on its line.
std::string After(const std::string& label, const std::string& text);
// "1 Ada, 2 Bo, DNF Cy".
std::string Places(const v1::Match& match);

inline auto Refused(const std::string& part) {
  return ::testing::AllOf(::testing::StartsWith("exit 1: "), ::testing::HasSubstr(part));
}

class DeskTest : public ::testing::Test {
 protected:
  std::string Run(const Words& words) const { return Text(server_.Cli(words)); }
  // Expects a ruling, and returns its number.
  std::string Rule(const Words& words) const;
  // Gives the PCs these players, and waits until the server has so many matches that are over.
  void Replay(std::vector<Capture> captures, const Words& players, int matches) const;

  v1::Match Match(const std::string& id) const { return Get<v1::Match>("matches/" + id); }
  // Newest first.
  Words MatchIds() const;
  // "Ada 20, Bo 19".
  std::string Board() const;

  template <typename Reply>
  Reply Get(const std::string& route) const {
    Reply reply;
    Fetch(route, reply);
    return reply;
  }

  Server server_;

 private:
  void Fetch(const std::string& route, google::protobuf::Message& reply) const;
};

}  // namespace blurlan::testing
