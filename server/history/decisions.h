// Checks a referee's request against the rulings so far, and words it as one more.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "blurlan/v1/referee.pb.h"
#include "server/history/rulebook.h"

namespace blurlan::history {

// Each gives a ruling of no kind when the request changes nothing.
absl::StatusOr<Ruling> DecideImport(const Rulebook& rulebook, const v1::ImportRacesRequest& request,
                                    v1::ImportRacesReply& reply);
absl::StatusOr<Ruling> DecideParty(const Rulebook& rulebook, const v1::SetPartyRequest& request,
                                   int64_t now_unix_ms);
absl::StatusOr<Ruling> DecidePartyRemoval(const Rulebook& rulebook, const std::string& party);
absl::StatusOr<Ruling> DecideRouteName(const v1::Match& match, const std::string& name);
absl::StatusOr<Ruling> DecideArena(const v1::Match& match, bool arena);

v1::Match ImportedMatch(const Import& import);

// Of a match that has views. It is the last that late evidence would move to another match.
const v1::View& LongestView(const v1::Match& match);
// For the log.
void Word(Ruling& ruling, const std::string& summary, const std::string& before, const std::string& after);

// Without the spaces around it. `what` opens the refusal, as in "The party's name".
absl::StatusOr<std::string> CheckedName(const std::string& name, const std::string& what);
absl::Status NoSuchParty();

}  // namespace blurlan::history
