#include "server/api/referee.h"

#include "proto/status_macros.h"
#include "server/desk/decisions.h"
#include "server/desk/heats.h"
#include "server/desk/papers.h"
#include "server/history/decisions.h"
#include "server/store/history.h"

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
  ASSIGN_OR_RETURN(const v1::Match match, queries_.WholeMatch(request.match_id()));
  ASSIGN_OR_RETURN(history::Ruling ruling, history::DecideRouteName(match, request.name()));
  ASSIGN_OR_RETURN(const auto after, deriver_.Rule(name_, [&](const Rulebook&, int64_t) { return ruling; }));
  const std::vector<int> routes = after->FindRoutes(ruling.name_route().view_key());
  if (routes.empty()) {
    return absl::AbortedError("New records took that match's route away; name the route by another match.");
  }
  return after->routes[routes.front()];
}

absl::StatusOr<v1::MarkArenaReply> Referee::MarkArena(const v1::MarkArenaRequest& request) {
  ASSIGN_OR_RETURN(const v1::Match match, queries_.WholeMatch(request.match_id()));
  ASSIGN_OR_RETURN(history::Ruling ruling, history::DecideArena(match, request.arena()));
  RETURN_IF_ERROR(deriver_.Rule(name_, [&](const Rulebook&, int64_t) { return ruling; }).status());
  return v1::MarkArenaReply();
}

// The decision runs in the deriver's turn, so what it reads is what its ruling applies to.
absl::StatusOr<v1::RuleReply> Referee::Rule(const v1::RuleRequest& request) {
  bool stored = false;
  const auto decide = [&](const Rulebook&, int64_t now_unix_ms) -> desk::Decision {
    ASSIGN_OR_RETURN(const auto history, deriver_.shelf().Get());
    ASSIGN_OR_RETURN(history::Ruling ruling, desk::Decide(MakeBench(*history, now_unix_ms), request));
    stored = ruling.kind_case() != history::Ruling::KIND_NOT_SET;
    return ruling;
  };
  ASSIGN_OR_RETURN(const auto after, deriver_.Rule(name_, decide));
  v1::RuleReply reply;
  if (stored) *reply.mutable_ruling() = desk::Describe(*after->rulebook, *after->rulebook->log.back());
  reply.set_match_id(request.match_id().empty() ? reply.ruling().match_id() : request.match_id());
  reply.set_tournament_id(reply.ruling().tournament_id());
  return reply;
}

absl::StatusOr<v1::Card> Referee::GetCard(const v1::GetCardRequest& request) {
  // A ruling between the two reads gives the card an old version, and never a new version to an old match.
  ASSIGN_OR_RETURN(const auto history, deriver_.shelf().Get());
  ASSIGN_OR_RETURN(v1::Match match, queries_.WholeMatch(request.match_id()));
  return desk::MakeCard(*history, std::move(match));
}

absl::StatusOr<v1::GetRecordsReply> Referee::GetRecords(const v1::GetRecordsRequest& request) {
  if (request.keys_size() > 200)
    return absl::InvalidArgumentError("That is too many records; ask for up to 200.");
  return store::ReadRecords(queries_.database(), request);
}

absl::StatusOr<v1::ListRulingsReply> Referee::ListRulings(const v1::ListRulingsRequest& request) {
  ASSIGN_OR_RETURN(const auto history, deriver_.shelf().Get());
  return desk::ListRulings(MakeBench(*history), request);
}

absl::StatusOr<v1::ListPlayersReply> Referee::ListPlayers(const v1::ListPlayersRequest&) {
  ASSIGN_OR_RETURN(const auto history, deriver_.shelf().Get());
  return desk::ListPlayers(*history);
}

absl::StatusOr<v1::Grid> Referee::GetGrid(const v1::GetGridRequest& request) {
  ASSIGN_OR_RETURN(const auto history, deriver_.shelf().Get());
  return desk::MakeGrid(MakeBench(*history), request);
}

desk::Bench Referee::MakeBench(const history::History& history, int64_t now_unix_ms) {
  return {history,
          name_,
          now_unix_ms,
          [this](const std::string& id) { return queries_.WholeMatch(id); },
          [this](const std::string& id) { return store::FindEvidence(queries_.database(), id); },
          [this] { return roster_.ListPcs(); }};
}

}  // namespace blurlan::api
