// Rulings on who is who.
#include <algorithm>

#include "proto/status_macros.h"
#include "server/desk/decisions.h"
#include "server/history/decisions.h"
#include "server/history/time.h"
#include "server/verdict/racers.h"

namespace blurlan::desk {
namespace {

using history::PlayerRef;
using history::Ruling;

std::string Describe(const Bench& bench, const PlayerRef& player) {
  const PlayerRef named = bench.identities().Renamed(player);
  return named.machine().empty() ? named.name() : named.name() + " on " + named.machine();
}

}  // namespace

Decision DecideCarName(const Bench& bench, const v1::Match& match, const Request::NameCar& request) {
  ASSIGN_OR_RETURN(const v1::Racer* racer, FindRacer(match, request.racer()));
  if (racer->seats().empty()) {
    return absl::FailedPreconditionError("No witness has a seat for " + verdict::NameOf(*racer) +
                                         "; bind one to it, or enter the order with the right name.");
  }
  Ruling ruling = RulingOn(match);
  history::NameCar& naming = *ruling.mutable_name_car();
  *naming.mutable_car()->mutable_seats() = verdict::Refer(match, *racer, bench.identities()).seats();
  const history::Tournament* tournament = bench.rulebook().FindTournament(match.heat().tournament_id());
  const history::SetHeat heat =
      tournament == nullptr ? history::SetHeat() : tournament->Heat(match.heat().heat_id());
  for (const history::Starter& starter : heat.starters()) {
    if (request.has_entrant() ? starter.entrant() != request.entrant() : starter.name() != request.player())
      continue;
    naming.set_entrant(starter.entrant());
    *naming.mutable_player() = starter.player();
  }
  if (!naming.has_player()) {
    if (request.has_entrant()) return NotInHeat(bench.rulebook(), match.heat(), request.entrant());
    ASSIGN_OR_RETURN(*naming.mutable_player(), FindOrMakePlayer(bench.history, request.player()));
  }
  const PlayerRef shown = bench.identities().Shown(naming.player());
  if (shown.id() == racer->player_id() &&
      (naming.entrant() == 0 || naming.entrant() == racer->entrant_id())) {
    return Ruling();
  }
  history::Word(ruling, "Named a car " + shown.name(), verdict::NameOf(*racer), shown.name());
  return ruling;
}

Decision DecideHandover(const Bench& bench, const v1::Match& match, const Request::GivePc& request) {
  ASSIGN_OR_RETURN(const v1::Racer* racer, FindRacer(match, request.racer()));
  if (racer->entrant_id() != 0) {
    return absl::FailedPreconditionError("In a heat the roster says who is at that PC; replace " +
                                         racer->name() + " in the heat, or name the car.");
  }
  ASSIGN_OR_RETURN(const v1::Match evidence, bench.find_evidence(match.id()));
  const absl::StatusOr<const v1::Racer*> captured = FindRacer(evidence, racer->id());
  if (!captured.ok() || (*captured)->machine().empty()) {
    return absl::FailedPreconditionError("No PC's agent saw " + verdict::NameOf(*racer) +
                                         " as its own car; name the car instead.");
  }
  Ruling ruling = RulingOn(match);
  history::GivePc& handover = *ruling.mutable_give_pc();
  handover.set_player_id((*captured)->player_id());
  handover.set_from_unix_ms(history::UnixMs(match.started_at()));
  ASSIGN_OR_RETURN(*handover.mutable_to(), FindOrMakePlayer(bench.history, request.player()));
  const PlayerRef shown = bench.identities().Shown(handover.to());
  if (shown.id() == racer->player_id()) return Ruling();
  history::Word(ruling, "Gave " + (*captured)->machine() + " to " + shown.name() + " from this race on",
                verdict::NameOf(*racer), shown.name());
  return ruling;
}

Decision DecideRenaming(const Bench& bench, const Request::RenamePlayer& request) {
  Ruling ruling;
  history::RenamePlayer& renaming = *ruling.mutable_rename_player();
  ASSIGN_OR_RETURN(*renaming.mutable_player(), FindPlayer(bench.history, request.player()));
  ASSIGN_OR_RETURN(*renaming.mutable_name(), history::CheckedName(request.name(), "The player's name"));
  const std::string old_name = bench.identities().Renamed(renaming.player()).name();
  if (old_name == renaming.name()) return Ruling();
  history::Word(ruling, "Renamed " + Describe(bench, renaming.player()), old_name, renaming.name());
  return ruling;
}

Decision DecideMerge(const Bench& bench, const Request::MergePlayers& request) {
  Ruling ruling;
  history::MergePlayers& merge = *ruling.mutable_merge_players();
  ASSIGN_OR_RETURN(*merge.mutable_player(), FindPlayer(bench.history, request.player()));
  ASSIGN_OR_RETURN(*merge.mutable_into(), FindPlayer(bench.history, request.into()));
  if (merge.player().id() == merge.into().id()) return Ruling();
  const std::string both = Describe(bench, merge.player()) + " and " + Describe(bench, merge.into());
  const history::PlayerIndex a = bench.history.FindPlayers(merge.player().id()).front();
  const history::PlayerIndex b = bench.history.FindPlayers(merge.into().id()).front();
  if (const history::Race* race = bench.history.FirstMeeting(a, b)) {
    return absl::FailedPreconditionError(
        both + " both drove in match " + race->key.id +
        ", so they are two people; if not, name the right player's car there first.");
  }
  history::Word(ruling, "Merged " + both, "Two players", Describe(bench, merge.into()));
  return ruling;
}

Decision DecideUnmerge(const Bench& bench, const Request::UnmergePlayer& request) {
  std::vector<const history::MergePlayers*> found;
  for (const auto& [id, merge] : bench.identities().merges()) {
    if (id == request.player() || bench.identities().Renamed(merge.player()).name() == request.player()) {
      found.push_back(&merge);
    }
  }
  if (found.size() != 1) {
    return absl::NotFoundError("That is not one merged player; give an id from the list of players.");
  }
  Ruling ruling;
  ruling.mutable_unmerge_player()->set_player_id(found[0]->player().id());
  history::Word(ruling, "Unmerged " + Describe(bench, found[0]->player()), Describe(bench, found[0]->into()),
                "Two players");
  return ruling;
}

}  // namespace blurlan::desk
