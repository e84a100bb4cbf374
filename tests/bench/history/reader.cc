#include "tests/bench/history/reader.h"

#include "absl/strings/str_cat.h"
#include "tests/bench/report.h"
#include "tests/bench/usage.h"

namespace blurlan::bench {
namespace {

constexpr const char* kOrders[] = {"rating",       "wins",         "podiums",       "hits-landed",
                                   "hits-taken",   "damage-dealt", "wrecks-caused", "wrecks-suffered",
                                   "shield-blocks"};
constexpr const char* kPowerups[] = {"shunt", "bolt", "mine", "barge", "shock"};

}  // namespace

Reader::Reader(const Venue& venue) : venue_(venue) {
  for (const auto& [id, score] : venue.season.Standings()) players_.push_back(id);
  for (const Outing& outing : venue.season.outings) {
    if (outing.full) full_matches_.push_back(outing.key());
  }
}

double Reader::TimeMs(const std::string& route) {
  route_ = route;
  const double start_ms = NowMs();
  reply_ = venue_.Get(route);
  return NowMs() - start_ms;
}

void Reader::Expect(const std::string& part) const {
  Require(reply_.find(part) != std::string::npos, route_ + " lacks " + part);
}

std::string Reader::Filters() {
  std::string route = "&route=" + venue_.routes[Below(venue_.routes.size())];
  switch (Below(10)) {
    case 0:
      return "&party=" + venue_.parties[Below(venue_.parties.size())];
    case 1:
      return route;
    case 2:
      return "&party=" + venue_.parties.front() + route;
    case 3:
    case 4:
    case 5:
      return "&party=" + venue_.parties.front();
    default:
      return "";
  }
}

std::string Reader::Points() {
  return OneIn(4) ? absl::StrCat("&points=", 10 + Below(20), ",8,6,4,2,1") : "";
}

double Reader::LeaderboardMs() {
  std::string choices = Filters();
  const bool all_time = choices.empty();
  choices += Points();
  if (OneIn(2)) absl::StrAppend(&choices, "&order=", kOrders[Below(std::size(kOrders))]);
  if (OneIn(5)) absl::StrAppend(&choices, "&powerup=", kPowerups[Below(std::size(kPowerups))]);
  const double took_ms = TimeMs("leaderboard?pageSize=200" + choices);
  Expect(all_time ? R"({"rows":[{"rank":1,)" : R"("points":[)");
  return took_ms;
}

double Reader::HistoryPageMs() {
  std::string list = older_;
  if (list.empty() || OneIn(2)) {
    list = "matches?pageSize=30" + Filters();
    if (OneIn(3)) list += "&player=" + Player();
  }
  const double took_ms = TimeMs(list);
  if (list == "matches?pageSize=30")
    Expect(R"({"matches":[{"id":")" + venue_.season.outings.back().key() + '"');
  const std::string mark = R"("nextPageToken":")";
  const size_t token = reply_.rfind(mark);
  older_.clear();
  if (token == std::string::npos) return took_ms;
  older_ = list.substr(0, list.find("&pageToken=")) +
           "&pageToken=" + reply_.substr(token + mark.size(), reply_.rfind('"') - token - mark.size());
  return took_ms;
}

// The few full matches stand for the many of a real history.
double Reader::MatchMs() {
  const std::vector<Outing>& outings = venue_.season.outings;
  const std::string id =
      OneIn(2) ? full_matches_[Below(full_matches_.size())] : outings[Below(outings.size())].key();
  const double took_ms = TimeMs("matches/" + id + (OneIn(2) ? "?replay=true" : ""));
  Expect(R"({"id":")" + id + R"(","state":"MATCH_STATE_FINISHED")");
  Expect(R"("hits":[)");
  return took_ms;
}

double Reader::PlayerMs() {
  const std::string id = Player();
  const std::string filters = Filters();
  const double took_ms = TimeMs("players/" + id + "?latest=200" + filters + Points());
  Expect(R"("playerId":")" + id);
  if (filters.empty()) Expect(R"("rivals":[)");
  return took_ms;
}

double Reader::CareerMs() {
  const double took_ms = TimeMs("players/" + Player());
  Expect(R"("results":[)");
  return took_ms;
}

}  // namespace blurlan::bench
