#include "server/cli/party_page.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "server/cli/party_style.h"
#include "server/cli/tables.h"
#include "server/cli/terminal.h"
#include "server/cli/words.h"
#include "server/plural.h"

namespace blurlan::cli {
namespace {

using absl::StrAppend;
using absl::StrCat;

std::string Escaped(const std::string& text) {
  return absl::StrReplaceAll(
      Printable(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

// Isolated, so that a right-to-left name cannot reorder what stands around it.
std::string Name(const std::string& text) { return "<bdi>" + Escaped(text) + "</bdi>"; }

std::string PlayerName(const v1::Leaderboard& board, const std::string& name, const std::string& machine) {
  const bool shared = std::ranges::count(board.rows(), name, &v1::LeaderboardRow::name) > 1;
  return shared && !machine.empty() ? name + " (" + machine + ")" : name;
}

std::string Day(absl::Time time) {
  return std::string(absl::StripLeadingAsciiWhitespace(absl::FormatTime("%e %B %Y", time, ZoneFor(time))));
}

// The first column is the place. Only the columns with these keys are shown, and only if they have a value.
std::string HtmlTable(const Table& table, const std::vector<std::string>& keys) {
  std::vector<size_t> columns;
  for (const std::string& key : keys) {
    const size_t column = std::ranges::find(table.columns, key, &Column::key) - table.columns.begin();
    const auto filled = [&](const auto& row) {
      return !row[column].shown.empty() && row[column].shown != "0";
    };
    if (key == "points" || std::ranges::any_of(table.rows, filled)) columns.push_back(column);
  }
  const auto kind = [&](size_t column) {
    return table.columns[column].kind == Column::kText ? " class=who" : "";
  };
  std::string html = "<div class=scroll tabindex=0><table>\n<thead><tr>";
  for (const size_t column : columns)
    StrAppend(&html, "<th", kind(column), ">", table.columns[column].heading);
  html += "\n<tbody>\n";
  const size_t place = std::ranges::find(table.columns, keys[0], &Column::key) - table.columns.begin();
  for (const std::vector<Cell>& row : table.rows) {
    StrAppend(&html, "<tr data-place=\"", row[place].shown, "\">");
    for (const size_t column : columns) {
      const std::string& text = row[column].shown;
      StrAppend(&html, "<td", kind(column), ">",
                table.columns[column].kind == Column::kText ? Name(text) : Escaped(text));
    }
    html += '\n';
  }
  return html + "</table></div>\n";
}

std::string Standings(const v1::Leaderboard& board) {
  if (board.rows().empty()) return "<p class=note>No race of this party counts yet.</p>\n";
  v1::Leaderboard named = board;
  std::string html = "<ol class=podium>\n";
  for (int i = 0; i < named.rows_size(); ++i) {
    v1::LeaderboardRow& row = *named.mutable_rows(i);
    row.set_name(PlayerName(board, row.name(), row.machine()));
    if (i >= 3) continue;
    StrAppend(&html, "<li data-place=", row.rank(), "><b>", row.rank(), "</b><strong>", Name(row.name()),
              "</strong><span>", Number(row.points()), row.points() == 1 ? " point · " : " points · ",
              Counted(row.wins(), "win"), "</span>\n");
  }
  const auto number = [](std::string* text, double points) { *text += Number(points); };
  return StrCat(
      html, "</ol>\n",
      HtmlTable(LeaderboardTable(named),
                {"rank", "name", "points", "penalty_points", "races", "wins", "podiums", "mu", "hits_landed",
                 "damage_dealt", "wrecks_caused", "wrecks_suffered", "shield_blocks"}),
      "<p class=note>Points by place: ", absl::StrJoin(board.points(), ", ", number),
      ". Equal points rank by most wins, then most seconds, and so on. A rating with ? rests on few "
      "races.</p>\n");
}

std::string Awards(const PartyRecord& record) {
  std::string html = "<ul class=awards>\n";
  for (const v1::Award& award : record.awards.awards()) {
    StrAppend(&html, "<li data-powerup=\"", PowerupName(award.powerup()), "\"><h3>", Escaped(award.title()),
              "</h3>");
    for (const v1::Award::Winner& winner : award.winners()) {
      StrAppend(
          &html, "<strong>", Name(PlayerName(record.board, winner.name(), winner.machine())),
          winner.other_name().empty() ? "" : " <small>against " + Name(winner.other_name()) + "</small>",
          "</strong>");
    }
    StrAppend(&html, "<span>", award.value(), " ", Escaped(award.measure()), "</span>\n");
  }
  return html + "</ul>\n";
}

std::string RouteMap(const v1::RouteShape& shape) {
  if (shape.x_m_size() < 2 || shape.x_m_size() != shape.z_m_size()) return "";
  const double left = std::ranges::min(shape.x_m());
  const double near = std::ranges::min(shape.z_m());
  const double width = std::ranges::max(shape.x_m()) - left;
  const double height = std::ranges::max(shape.z_m()) - near;
  const double scale = 180 / std::max({width, height, 1.0});
  const auto x = [&](int i) { return static_cast<int>(100 + (shape.x_m(i) - left - width / 2) * scale); };
  const auto y = [&](int i) { return static_cast<int>(100 - (shape.z_m(i) - near - height / 2) * scale); };
  std::string path;
  for (int i = 0; i < shape.x_m_size(); ++i) StrAppend(&path, i == 0 ? "M" : " ", x(i), ",", y(i));
  return absl::Substitute(
      R"(<svg viewBox="0 0 200 200" role=img aria-label="The route"><path d="$0$1"/><circle cx="$2" cy="$3" r="6"/></svg>)",
      path, shape.circuit() ? "Z" : "", x(0), y(0));
}

std::string Started(const v1::Match& match) {
  const absl::Time start = FromProto(match.started_at());
  return Day(start) + (IsPlainDate(start) ? "" : absl::FormatTime(", %H:%M", start, ZoneFor(start)));
}

std::string Penalties(const v1::Match& match) {
  std::string html;
  for (const v1::Racer* racer : RacersInOrder(match)) {
    for (const v1::Penalty& penalty : racer->penalties()) {
      StrAppend(&html, "<p class=note>", Name(RacerName(match, racer->id())),
                penalty.disqualified() ? " was " : " lost ", PenaltyText(penalty), ": ",
                Name(penalty.reason()), "</p>");
    }
  }
  return html;
}

std::string Race(const v1::Match& match, int number) {
  std::vector<std::string> facts;
  if (match.has_heat()) facts.push_back(Name(HeatTitle(match.heat())));
  if (match.arena()) facts.emplace_back("arena");
  if (match.place_source() == v1::PLACE_SOURCE_ARENA)
    facts.emplace_back("places estimated from points for hits and wrecks");
  if (!match.arena() && match.has_laps()) facts.push_back(Counted(match.laps(), "lap"));
  if (match.hit_count() > 0) facts.push_back(Counted(match.hit_count(), "hit"));
  if (match.place_source() == v1::PLACE_SOURCE_ESTIMATED) facts.emplace_back("places estimated");
  if (match.place_source() == v1::PLACE_SOURCE_REFEREE) facts.emplace_back("placed by a referee");
  if (!match.confirmed_by().empty()) facts.push_back("confirmed by " + Name(match.confirmed_by()));
  if (match.state() == v1::MATCH_STATE_UNPLACED) facts.emplace_back("places unknown");
  if (std::ranges::any_of(match.racers(), &v1::Racer::photo_finish)) facts.emplace_back("photo finish");
  return StrCat("<article id=race-", number, "><header><h3><i>Race ", number, "</i> ",
                Name(MatchTitle(match)), "</h3><p>", Started(match), "</p><p>", absl::StrJoin(facts, " · "),
                "</p>", Penalties(match), RouteMap(match.route_shape()), "</header>\n",
                HtmlTable(MatchTables(match)[0],
                          {"place", "player", "ending", "distance_m", "estimated_arena_points", "time_ms",
                           "best_lap_ms", "hits_landed", "damage_dealt", "wrecks_caused", "wrecks_suffered"}),
                "</article>\n");
}

std::string Races(const v1::ListMatchesReply& list) {
  std::string index;
  std::string races;
  for (int number = 1; number <= list.matches_size(); ++number) {
    StrAppend(&index, "<a href=\"#race-", number, "\">", number, "</a>");
    races += Race(list.matches(list.matches_size() - number), number);
  }
  return StrCat("<nav class=index aria-label=Races>", index, "</nav>\n", races);
}

std::string VoidRaces(const v1::ListMatchesReply& list) {
  std::string html = "<ul class=awards>\n";
  for (auto match = list.matches().rbegin(); match != list.matches().rend(); ++match) {
    StrAppend(&html, "<li><h3>", Started(*match), "</h3><strong>", Name(MatchTitle(*match)),
              "</strong><span>", Name(match->void_reason()), "</span>\n");
  }
  return html + "</ul>\n<p class=note>A referee voided these races, so they count for nothing.</p>\n";
}

std::string Span(const v1::Party& party) {
  const std::string first = Day(FromProto(party.from()));
  if (!party.has_until()) return "Since " + first;
  // The end is not part of the party.
  const absl::Time until = FromProto(party.until());
  const std::string last = Day(until - (IsPlainDate(until) ? absl::Hours(24) : absl::Milliseconds(1)));
  return first == last ? first : first + " to " + last;
}

}  // namespace

std::string PartyPage(const PartyRecord& record) {
  std::string links;
  std::string sections;
  const auto add = [&](const std::string& title, const std::string& body) {
    const std::string id = absl::AsciiStrToLower(title);
    StrAppend(&links, "<a href=\"#", id, "\">", title, "</a>");
    StrAppend(&sections, "<section id=", id, "><h2>", title, "</h2>\n", body, "</section>\n");
  };
  add("Standings", Standings(record.board));
  if (!record.awards.awards().empty()) add("Awards", Awards(record));
  if (!record.races.matches().empty()) add("Races", Races(record.races));
  if (!record.void_races.matches().empty()) add("Void", VoidRaces(record.void_races));
  return absl::Substitute(R"(<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'unsafe-inline'">
<title>$0</title>
<style>$1</style>
<header class=top><h1><bdi>$0</bdi></h1><p>$2 · $3 · $4</p><nav>$5</nav></header>
<main>
$6</main>
<footer>Results recorded by blurlan.</footer>
</html>
)",
                          Escaped(record.party.name()), kPartyStyle, Span(record.party),
                          Counted(record.races.matches_size(), "race"),
                          Counted(record.board.rows_size(), "player"), links, sections);
}

}  // namespace blurlan::cli
