#include "tests/cli/desk.h"

#include <google/protobuf/util/json_util.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace blurlan::testing {

std::string Text(const Command& command) {
  const Outcome outcome = RunToEnd(command);
  return outcome.exit_code == 0 ? outcome.output
                                : absl::StrCat("exit ", outcome.exit_code, ": ", outcome.output);
}

Command Fed(const std::string& path, Command command) {
  command.arguments.insert(command.arguments.begin(), {"sh", "-c", R"(cat "$0" | "$@")", path});
  return command;
}

std::string After(const std::string& label, const std::string& text) {
  const size_t at = text.find(label);
  if (at == std::string::npos) {
    ADD_FAILURE() << "no '" << label << "' in: " << text;
    return "";
  }
  const size_t start = text.find_first_not_of(' ', at + label.size());
  return text.substr(start, text.find('\n', start) - start);
}

std::string Places(const v1::Match& match) {
  Words places;
  for (const v1::Racer& racer : match.racers()) {
    places.push_back((racer.has_place() ? std::to_string(racer.place()) : "DNF") + " " +
                     (racer.name().empty() ? "?" : racer.name()));
  }
  std::ranges::sort(places);
  return absl::StrJoin(places, ", ");
}

std::string DeskTest::Rule(const Words& words) const {
  SCOPED_TRACE(absl::StrJoin(words, " "));
  const std::string line = After("blurlan undo", Run(words));
  return line.substr(0, line.find(' '));
}

void DeskTest::Replay(std::vector<Capture> captures, const Words& players, int matches) const {
  const TempFolder folder;
  for (size_t pc = 0; pc < captures.size(); ++pc) {
    if (pc < players.size()) captures[pc].records[0].mutable_header()->set_player(players[pc]);
    captures[pc].Write(folder.path());
  }
  const Outcome replay = RunToEnd(server_.Agent({"replay", folder.path()}));
  ASSERT_EQ(replay.exit_code, 0) << replay.output;
  const auto arrived = [&] {
    const Words ids = MatchIds();
    size_t views = 0;
    for (const std::string& id : ids) {
      v1::Match match;
      // Late views rename a match, but its old id still leads to it.
      Fetch("matches/" + id, match);
      views += std::ranges::count_if(match.views(), [&](const v1::View& view) {
        const auto sent = [&](const Capture& one) { return one.header().stream_id() == view.stream_id(); };
        return !view.running() && std::ranges::any_of(captures, sent);
      });
    }
    for (const Capture& capture : captures)
      views -= std::ranges::count_if(capture.records, &v1::Record::has_race_end);
    return views == 0 && std::ssize(ids) == matches;
  };
  ASSERT_TRUE(Eventually(arrived)) << Run({"matches"});
}

Words DeskTest::MatchIds() const {
  const auto list = Get<v1::ListMatchesReply>("matches");
  Words ids;
  for (const v1::Match& match : list.matches()) ids.push_back(match.id());
  return ids;
}

std::string DeskTest::Board() const {
  return absl::StrJoin(Get<v1::Leaderboard>("leaderboard").rows(), ", ",
                       [](std::string* text, const v1::LeaderboardRow& row) {
                         absl::StrAppend(text, row.name(), " ", row.points());
                       });
}

void DeskTest::Fetch(const std::string& route, google::protobuf::Message& reply) const {
  const HttpReply answer = server_.Get("/api/v1/" + route);
  ASSERT_EQ(answer.status, 200) << route << ": " << answer.body;
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(answer.body, &reply).ok()) << answer.body;
}

}  // namespace blurlan::testing
