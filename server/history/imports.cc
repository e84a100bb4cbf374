#include <algorithm>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "proto/status_macros.h"
#include "server/history/decisions.h"
#include "server/history/time.h"

namespace blurlan::history {
namespace {

// Far more than the game's twenty, as a file may hold a whole event as one race.
constexpr uint32_t kMaxPlace = 1000;

absl::Status Refuse(const ImportedRace& race, const std::string& cause_and_remedy) {
  return absl::InvalidArgumentError(absl::StrCat("Race '", race.title(), "' ", cause_and_remedy));
}

absl::StatusOr<ImportedRace> CheckedRace(const v1::ImportRacesRequest::Race& asked) {
  ImportedRace race;
  ASSIGN_OR_RETURN(*race.mutable_title(), CheckedName(asked.title(), "A race's title"));
  if (asked.has_date()) {
    ASSIGN_OR_RETURN(const int64_t date_unix_ms, CheckedUnixMs(asked.date(), "date"));
    race.set_date_unix_ms(date_unix_ms);
  }
  if (asked.results().empty() || asked.results_size() > int{kMaxPlace}) {
    return Refuse(race, absl::StrCat("has ", asked.results_size(), " results; give 1 to ", kMaxPlace, "."));
  }
  std::set<std::string> players;
  for (const v1::ImportRacesRequest::Result& given : asked.results()) {
    ImportedRace::Result& result = *race.add_results();
    ASSIGN_OR_RETURN(*result.mutable_player(),
                     CheckedName(given.player(), "A player's name in race '" + race.title() + "'"));
    if (!players.insert(result.player()).second) {
      return Refuse(race, absl::StrCat("lists ", result.player(), " twice; give each player one result."));
    }
    if (!given.has_place()) continue;
    if (given.place() < 1 || given.place() > kMaxPlace) {
      return Refuse(race, absl::StrCat("gives ", result.player(), " place ", given.place(), "; use 1 to ",
                                       kMaxPlace, ", or none for a player who did not finish."));
    }
    result.set_place(given.place());
  }
  const auto order = [](const ImportedRace::Result& result) {
    return std::tuple(!result.has_place(), result.place(), std::string_view(result.player()));
  };
  std::sort(race.mutable_results()->begin(), race.mutable_results()->end(),
            [&](const auto& a, const auto& b) { return order(a) < order(b); });
  return race;
}

}  // namespace

absl::StatusOr<Ruling> DecideImport(const Rulebook& rulebook, const v1::ImportRacesRequest& request,
                                    v1::ImportRacesReply& reply) {
  reply.Clear();
  Ruling ruling;
  std::set<std::string> ids;
  for (const v1::ImportRacesRequest::Race& asked : request.races()) {
    ASSIGN_OR_RETURN(ImportedRace race, CheckedRace(asked));
    const std::string id = ImportId(race);
    if (!ids.insert(id).second) return Refuse(race, "is there twice; give each a title or date of its own.");
    const auto old = rulebook.imports->find(id);
    if (old == rulebook.imports->end()) {
      reply.set_added(reply.added() + 1);
    } else if (old->second->race.SerializeAsString() == race.SerializeAsString()) {
      reply.set_unchanged(reply.unchanged() + 1);
      continue;
    } else if (request.replace()) {
      reply.set_replaced(reply.replaced() + 1);
    } else {
      return absl::AlreadyExistsError(absl::StrCat(
          "Race '", race.title(),
          "' was imported before with other results; use --replace, or give it another title or date."));
    }
    *ruling.mutable_import_races()->add_races() = std::move(race);
  }
  if (ruling.has_import_races()) {
    Word(ruling, "Imported results", absl::StrCat("Imported races: ", rulebook.imports->size()),
         absl::StrCat("Imported races: ", rulebook.imports->size() + reply.added(),
                      ", replaced: ", reply.replaced()));
  }
  return ruling;
}

v1::Match ImportedMatch(const Import& import) {
  v1::Match match;
  match.set_id(import.id);
  match.set_title(import.race.title());
  match.set_solo(import.race.results_size() == 1);
  *match.mutable_started_at() = ToTimestamp(import.started_unix_ms);
  // The results are in order, so somebody finished if the first did.
  match.set_state(import.race.results(0).has_place() ? v1::MATCH_STATE_FINISHED : v1::MATCH_STATE_UNPLACED);
  match.set_place_source(v1::PLACE_SOURCE_IMPORTED);
  for (const ImportedRace::Result& result : import.race.results()) {
    v1::Racer& racer = *match.add_racers();
    racer.set_id(match.racers_size());
    racer.set_name(result.player());
    racer.set_player_id(ImportedPlayerId(result.player()));
    racer.mutable_totals();
    if (!result.has_place()) continue;
    racer.set_place(result.place());
    racer.set_ending(v1::ENDING_FINISHED);
  }
  return match;
}

}  // namespace blurlan::history
