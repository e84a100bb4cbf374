#include "server/cli/card_commands.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "proto/status_macros.h"
#include "server/cli/client.h"
#include "server/cli/desk_tables.h"
#include "server/cli/read_commands.h"

namespace blurlan::cli {

absl::Status ShowCard(const ConnectionFile& file, const Arguments& arguments) {
  const Client client(file);
  ASSIGN_OR_RETURN(const v1::Card card, client.GetCard(arguments.subject));
  std::vector<Table> tables = CardTables(card, arguments.number);
  if (arguments.number && std::ranges::find(tables, "hits", &Table::name)->rows.empty()) {
    return absl::NotFoundError(absl::StrCat("The match has no hit ", *arguments.number, "; 'blurlan match ",
                                            card.match().id(), "' lists the serials."));
  }
  if (!arguments.raw) return Print(arguments.output, card, tables);
  const v1::GetRecordsRequest cited = CitedRecords(card.match(), arguments.number);
  ASSIGN_OR_RETURN(const v1::GetRecordsReply records, client.GetRecords(cited));
  tables.push_back(RecordsTable(card.match(), cited, records));
  // The formats that hold one thing hold what was asked for.
  Output output = arguments.output;
  if (output.format == Format::kCsv && output.section.empty()) output.section = tables.back().name;
  return Print(output, records, tables);
}

absl::Status ListRulings(const ConnectionFile& file, const Arguments& arguments) {
  v1::ListRulingsRequest request;
  request.set_match_id(arguments.subject);
  request.set_tournament(arguments.tournament);
  ASSIGN_OR_RETURN(const v1::ListRulingsReply list, Client(file).ListRulings(request, arguments.limit));
  return Print(arguments.output, list, {RulingsTable(list.rulings())});
}

absl::Status ListPlayersOrLookalikes(const ConnectionFile& file, const Arguments& arguments) {
  if (!arguments.lookalikes) return ListPlayers(file, arguments);
  ASSIGN_OR_RETURN(const v1::ListPlayersReply list, Client(file).ListPlayers());
  return Print(arguments.output, list, LookalikeTables(list));
}

}  // namespace blurlan::cli
