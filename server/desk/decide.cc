#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "proto/status_macros.h"
#include "server/desk/decisions.h"

namespace blurlan::desk {
namespace {

constexpr size_t kMaxReasonBytes = 2000;

// Those that cost somebody something.
bool NeedsReason(const Request& request) {
  return request.has_void_race() || request.has_penalise() || request.has_exclude_witness() ||
         (request.has_rule_on_hit() && !request.rule_on_hit().counts()) ||
         !request.set_advancing().entrants().empty();
}

Decision DecideOnMatch(const Bench& bench, const Request& request) {
  if (request.match_id().empty()) {
    if (request.has_enter_result()) return DecideResult(bench, nullptr, request);
    return absl::InvalidArgumentError("This ruling is about a match; give its id.");
  }
  ASSIGN_OR_RETURN(const v1::Match match, bench.find_match(request.match_id()));
  if (!request.version().empty()) RETURN_IF_ERROR(CheckVersion(bench.rulebook(), match, request.version()));
  switch (request.action_case()) {
    case Request::kConfirm:
      return DecideConfirm(bench, match);
    case Request::kEnterResult:
      return DecideResult(bench, &match, request);
    case Request::kPenalise:
      return DecidePenalty(bench, match, request.penalise());
    case Request::kVoidRace:
      return DecideVoid(bench, match, request.void_race());
    case Request::kRuleOnHit:
      return DecideHit(match, request.rule_on_hit());
    case Request::kExcludeWitness:
      return DecideExclusion(match, request.exclude_witness());
    case Request::kBindSeat:
      return DecideSeat(match, request.bind_seat());
    case Request::kNameCar:
      return DecideCarName(bench, match, request.name_car());
    case Request::kGivePc:
      return DecideHandover(bench, match, request.give_pc());
    case Request::kSplitMatch:
      return DecideSplit(match, request.split_match());
    case Request::kJoinMatches:
      return DecideJoin(bench, match, request.join_matches());
    default:
      return DecideMove(bench, match, request.move_race());
  }
}

Decision DecideAction(const Bench& bench, const Request& request) {
  switch (request.action_case()) {
    case Request::ACTION_NOT_SET:
      return absl::InvalidArgumentError("The request has no action that this server knows; give one.");
    case Request::kUndo:
      return DecideUndo(bench, request.undo());
    case Request::kRenamePlayer:
      return DecideRenaming(bench, request.rename_player());
    case Request::kMergePlayers:
      return DecideMerge(bench, request.merge_players());
    case Request::kUnmergePlayer:
      return DecideUnmerge(bench, request.unmerge_player());
    case Request::kCreateTournament:
      return DecideTournament(bench, request.create_tournament());
    case Request::kRemoveTournament:
      return DecideTournamentRemoval(bench, request.remove_tournament());
    case Request::kArmHeat:
      return DecideArming(bench, request.arm_heat());
    case Request::kReplaceEntrant:
      return DecideReplacement(bench, request.replace_entrant());
    case Request::kAddEntrant:
      return DecideLatecomer(bench, request.add_entrant());
    case Request::kBindEntrant:
      return DecideBinding(bench, request.bind_entrant());
    case Request::kSetAdvancing:
      return DecideAdvancing(bench, request.set_advancing());
    default:
      return DecideOnMatch(bench, request);
  }
}

}  // namespace

Decision Decide(const Bench& bench, const Request& request) {
  const std::string reason(absl::StripAsciiWhitespace(request.reason()));
  if (reason.empty() && NeedsReason(request)) {
    return absl::InvalidArgumentError("This ruling needs a reason; give one that the players may read.");
  }
  if (reason.size() > kMaxReasonBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("The reason is too long; keep it to ", kMaxReasonBytes, " bytes."));
  }
  ASSIGN_OR_RETURN(history::Ruling ruling, DecideAction(bench, request));
  ruling.set_reason(reason);
  ruling.set_action(Request::descriptor()->FindFieldByNumber(request.action_case())->name());
  return ruling;
}

}  // namespace blurlan::desk
