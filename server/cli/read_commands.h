// The commands that need no referee.
#pragma once

#include "server/cli/arguments.h"

namespace blurlan::cli {

absl::Status ListMatches(const ConnectionFile& file, const Arguments& arguments);
absl::Status ListResults(const ConnectionFile& file, const Arguments& arguments);
absl::Status ShowMatch(const ConnectionFile& file, const Arguments& arguments);
absl::Status ShowLeaderboard(const ConnectionFile& file, const Arguments& arguments);
absl::Status ListPlayers(const ConnectionFile& file, const Arguments& arguments);
absl::Status ShowPlayer(const ConnectionFile& file, const Arguments& arguments);
absl::Status ListAwards(const ConnectionFile& file, const Arguments& arguments);
absl::Status ListParties(const ConnectionFile& file, const Arguments& arguments);
absl::Status ShowParty(const ConnectionFile& file, const Arguments& arguments);
absl::Status ExportParty(const ConnectionFile& file, const Arguments& arguments);
absl::Status ListRoutes(const ConnectionFile& file, const Arguments& arguments);
absl::Status ShowRoute(const ConnectionFile& file, const Arguments& arguments);
absl::Status TabulatePayloads(const ConnectionFile& file, const Arguments& arguments);
absl::Status ShowFindings(const ConnectionFile& file, const Arguments& arguments);
// Ends only when the server refuses, or nobody reads the output any more.
absl::Status Watch(const ConnectionFile& file, const Arguments& arguments);

}  // namespace blurlan::cli
