#pragma once

#include <atomic>

#include "blurlan/v1/query.pb.h"
#include "server/history/shelf.h"
#include "server/scoring/awards.h"
#include "server/scoring/findings.h"
#include "server/scoring/sum_cache.h"
#include "server/scoring/tally.h"
#include "server/store/database.h"

namespace blurlan::api {

// The query service, which gRPC and the JSON routes both call. Filters and standings are worked out from the
// History in memory; only the matches that a reply holds are read from the database.
class Queries {
 public:
  Queries(store::Database& database, const history::Shelf& shelf) : database_(database), shelf_(shelf) {}

  absl::StatusOr<v1::ListMatchesReply> ListMatches(const v1::ListMatchesRequest& request);
  absl::StatusOr<v1::Match> GetMatch(const v1::GetMatchRequest& request);
  absl::StatusOr<v1::Leaderboard> GetLeaderboard(const v1::GetLeaderboardRequest& request);
  absl::StatusOr<v1::Player> GetPlayer(const v1::GetPlayerRequest& request);
  absl::StatusOr<v1::ListAwardsReply> ListAwards(const v1::ListAwardsRequest& request);
  absl::StatusOr<v1::ListPartiesReply> ListParties(const v1::ListPartiesRequest& request);
  absl::StatusOr<v1::ListRoutesReply> ListRoutes(const v1::ListRoutesRequest& request);
  absl::StatusOr<v1::ListTournamentsReply> ListTournaments(const v1::ListTournamentsRequest& request);
  absl::StatusOr<v1::Tournament> GetTournament(const v1::GetTournamentRequest& request);
  absl::StatusOr<v1::ExportTournamentReply> ExportTournament(const v1::ExportTournamentRequest& request);
  absl::StatusOr<v1::PayloadTable> TabulatePayloads(const v1::TabulatePayloadsRequest& request);
  absl::StatusOr<v1::Findings> GetFindings(const v1::GetFindingsRequest& request);
  absl::Status CheckHealth();

  // With its flags, which only a referee may see.
  absl::StatusOr<v1::Match> WholeMatch(const std::string& id);
  store::Database& database() { return database_; }

 private:
  store::Database& database_;
  const history::Shelf& shelf_;
  scoring::SumCache<scoring::Tally> tallies_;
  scoring::SumCache<scoring::Feats> feats_;
  scoring::SumCache<scoring::AnswerCounts> answers_;
  std::atomic<int> tabulations_ = 0;
};

}  // namespace blurlan::api
