#include "server/api/referee.h"

#include "proto/status_macros.h"
#include "server/history/decisions.h"

namespace blurlan::api {

using history::Rulebook;

absl::StatusOr<v1::ImportRacesReply> Referee::ImportRaces(const v1::ImportRacesRequest& request) {
  v1::ImportRacesReply reply;
  const auto decide = [&](const Rulebook& rulebook, int64_t) {
    return history::DecideImport(rulebook, request, reply);
  };
  RETURN_IF_ERROR(deriver_.Rule(name_, decide).status());
  return reply;
}

absl::StatusOr<v1::Party> Referee::SetParty(const v1::SetPartyRequest& request) {
  const auto decide = [&](const Rulebook& rulebook, int64_t now_unix_ms) {
    return history::DecideParty(rulebook, request, now_unix_ms);
  };
  ASSIGN_OR_RETURN(const auto after, deriver_.Rule(name_, decide));
  ASSIGN_OR_RETURN(const std::string name, history::CheckedName(request.name(), "The party's name"));
  return after->Describe(*after->rulebook->FindParty(name));
}

absl::StatusOr<v1::RemovePartyReply> Referee::RemoveParty(const v1::RemovePartyRequest& request) {
  const auto decide = [&](const Rulebook& rulebook, int64_t) {
    return history::DecidePartyRemoval(rulebook, request.party());
  };
  RETURN_IF_ERROR(deriver_.Rule(name_, decide).status());
  return v1::RemovePartyReply();
}

absl::StatusOr<v1::Route> Referee::NameRoute(const v1::NameRouteRequest& request) {
  ASSIGN_OR_RETURN(const v1::Match match, FindMatch(request.match_id()));
  ASSIGN_OR_RETURN(history::Ruling ruling, history::DecideRouteName(match, request.name()));
  ASSIGN_OR_RETURN(const auto after, deriver_.Rule(name_, [&](const Rulebook&, int64_t) { return ruling; }));
  const std::vector<int> routes = after->FindRoutes(ruling.name_route().view_key());
  if (routes.empty()) {
    return absl::AbortedError("New records took that match's route away; name the route by another match.");
  }
  return after->routes[routes.front()];
}

absl::StatusOr<v1::MarkArenaReply> Referee::MarkArena(const v1::MarkArenaRequest& request) {
  ASSIGN_OR_RETURN(const v1::Match match, FindMatch(request.match_id()));
  ASSIGN_OR_RETURN(history::Ruling ruling, history::DecideArena(match, request.arena()));
  RETURN_IF_ERROR(deriver_.Rule(name_, [&](const Rulebook&, int64_t) { return ruling; }).status());
  return v1::MarkArenaReply();
}

absl::StatusOr<v1::RuleReply> Referee::Rule(const v1::RuleRequest&) {
  return absl::UnimplementedError("Rule");
}

absl::StatusOr<v1::Card> Referee::GetCard(const v1::GetCardRequest&) {
  return absl::UnimplementedError("GetCard");
}

absl::StatusOr<v1::GetRecordsReply> Referee::GetRecords(const v1::GetRecordsRequest&) {
  return absl::UnimplementedError("GetRecords");
}

absl::StatusOr<v1::ListRulingsReply> Referee::ListRulings(const v1::ListRulingsRequest&) {
  return absl::UnimplementedError("ListRulings");
}

absl::StatusOr<v1::ListPlayersReply> Referee::ListPlayers(const v1::ListPlayersRequest&) {
  return absl::UnimplementedError("ListPlayers");
}

absl::StatusOr<v1::Grid> Referee::GetGrid(const v1::GetGridRequest&) {
  return absl::UnimplementedError("GetGrid");
}

absl::StatusOr<v1::Match> Referee::FindMatch(const std::string& id) {
  v1::GetMatchRequest request;
  request.set_id(id);
  return queries_.GetMatch(request);
}

}  // namespace blurlan::api
