#include <algorithm>

#include "server/cli/desk_tables.h"
#include "server/cli/words.h"
#include "server/endings.h"

namespace blurlan::cli {
namespace {

bool IsSeries(const v1::Tournament& tournament) {
  return tournament.format() == v1::TOURNAMENT_FORMAT_SERIES;
}

// Points in a series, in brackets where they are dropped, and ranks in a cup.
Cell RoundCell(const v1::Standing::Result& result, bool series) {
  if (!result.counted()) return {};
  std::string text = result.has_rank() ? std::to_string(result.rank()) : "DNF";
  if (series) text = Number(result.points());
  if (result.ending() > v1::ENDING_FINISHED) {
    text = (series || result.has_rank() ? text + " " : "") + EndingName(result.ending());
  }
  if (result.disqualified()) text = "DSQ";
  return {result.dropped() ? "(" + text + ")" : text};
}

Table StandingsTable(const v1::Tournament& tournament) {
  const bool series = IsSeries(tournament);
  Table table{"standings",
              {{"#", "rank", Column::kNumber},
               {"Player", "name"},
               {"", "entrant", Column::kNumber},
               {"Points", "points", Column::kNumber},
               {"Penalty", "penalty_points", Column::kNumber},
               {"Reached", "reached"}}};
  for (const v1::Round& round : tournament.rounds())
    table.columns.push_back({round.name(), "", Column::kNumber});
  table.columns.push_back({"Tie-break", "tie_break"});
  for (const v1::Standing& standing : tournament.standings()) {
    std::vector<Cell> row = {standing.rank(),
                             standing.name(),
                             standing.entrant_id(),
                             series ? Number(standing.points()) : "",
                             CountCell(standing.penalty_points()),
                             standing.reached()};
    for (const v1::Standing::Result& result : standing.results()) row.push_back(RoundCell(result, series));
    row.resize(table.columns.size() - 1);
    row.emplace_back(standing.tie_break());
    table.rows.push_back(std::move(row));
  }
  return table;
}

void AddSlots(const v1::Heat& heat, bool series, Table& table) {
  const bool raced = heat.state() == v1::Heat::STATE_RACED || heat.state() == v1::Heat::STATE_CONFIRMED;
  for (const v1::Slot& slot : heat.slots()) {
    const Cell no_rank = slot.disqualified() ? "DSQ"
                         : !raced            ? ""
                         : slot.absent()     ? "absent"
                                             : UnplacedCell(slot.ending());
    table.rows.push_back({heat.id(), heat.name(), slot.has_rank() ? Cell(slot.rank()) : no_rank, slot.name(),
                          slot.entrant_id() == 0 ? Cell() : Cell(slot.entrant_id()), slot.origin(),
                          series && raced ? Number(slot.points()) : "", CountCell(slot.penalty_points()),
                          YesCell(slot.advances()), EndingCell(slot.ending(), slot.has_rank()),
                          ArenaPointsCell(slot)});
  }
}

Table EntrantsTable(const v1::Tournament& tournament) {
  Table table{"entrants",
              {{"No.", "entrant", Column::kNumber},
               {"Player", "player"},
               {"Machine", "machine"},
               {"Withdrawn", "withdrawn"},
               {"", "player_id"}}};
  for (const v1::Entrant& entrant : tournament.entrants()) {
    table.rows.push_back(
        {entrant.id(), entrant.name(), entrant.machine(), YesCell(entrant.withdrawn()), entrant.player_id()});
  }
  return table;
}

}  // namespace

Table TournamentsTable(const v1::ListTournamentsReply& list) {
  Table table{"tournaments",
              {{"Tournament", "name"},
               {"Kind", "format"},
               {"Created", "created_at"},
               {"Entrants", "entrants", Column::kNumber},
               {"Finished", "finished"},
               {"Id", "id"}}};
  for (const v1::Tournament& tournament : list.tournaments()) {
    table.rows.push_back({tournament.name(),
                          EnumWords(v1::TournamentFormat_Name(tournament.format()), "TOURNAMENT_FORMAT_"),
                          TimeCell(tournament.created_at()), tournament.entrant_count(),
                          YesCell(tournament.finished()), tournament.id()});
  }
  return table;
}

std::vector<Table> TournamentTables(const v1::Tournament& tournament) {
  v1::ListTournamentsReply one;
  *one.add_tournaments() = tournament;
  Table summary = TournamentsTable(one);
  summary.name = "summary";
  Table heats{"heats",
              {{"No.", "heat", Column::kNumber},
               {"Heat", "name"},
               {"Round", "round"},
               {"State", "state"},
               {"Up next", "up_next"},
               {"Advance", "advance", Column::kNumber},
               {"By referee", "advancing_overridden"},
               {"Match", "match_id"}}};
  Table warnings{"warnings", {{"", "heat", Column::kNumber}, {"Heat", "heat_name"}, {"Warning", "text"}}};
  Table draw{"draw",
             {{"", "heat", Column::kNumber},
              {"Heat", "heat_name"},
              {"Rank", "rank", Column::kNumber},
              {"Player", "name"},
              {"No.", "entrant", Column::kNumber},
              {"From", "origin"},
              {"Points", "points", Column::kNumber},
              {"Penalty", "penalty_points", Column::kNumber},
              {"Advances", "advances"},
              {"Ending", "ending"},
              {"Est. score", "estimated_arena_points", Column::kNumber}}};
  for (const v1::Round& round : tournament.rounds()) {
    for (const v1::Heat& heat : round.heats()) {
      heats.rows.push_back(
          {heat.id(), heat.name(), round.name(), EnumWords(v1::Heat::State_Name(heat.state()), "STATE_"),
           YesCell(std::ranges::count(tournament.up_next(), heat.id()) > 0), CountCell(round.advance()),
           YesCell(heat.advancing_overridden()), heat.match_id()});
      for (const std::string& warning : heat.warnings())
        warnings.rows.push_back({heat.id(), heat.name(), warning});
      AddSlots(heat, IsSeries(tournament), draw);
    }
  }
  return {summary, warnings, heats, draw, StandingsTable(tournament), EntrantsTable(tournament)};
}

Table GridTable(const v1::Grid& grid) {
  Table table{"grid",
              {{"No.", "entrant", Column::kNumber},
               {"Player", "name"},
               {"Machine", "machine"},
               {"Presence", "presence"},
               {"Detail", "detail"}}};
  for (const v1::Grid::Starter& starter : grid.starters()) {
    table.rows.push_back({starter.entrant_id(), starter.name(), starter.machine(),
                          EnumWords(v1::Grid::Presence_Name(starter.presence()), "PRESENCE_"),
                          starter.detail()});
  }
  return table;
}

}  // namespace blurlan::cli
