#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/history/history.h"

namespace blurlan::history {

// Goes through the races of a scope's time and routes, from the newest. A token is the key of the last race
// of a reply, so it stays good while races are added.
class Pager {
 public:
  // The history and the scope must outlive it. Without a token it starts at the newest.
  static absl::StatusOr<Pager> Open(const History& history, const Scope& scope, const std::string& token);
  static std::string TokenAfter(const Race& race);

  // Null at the end. With `players`, it gives only the races of any of them.
  const Race* Next(const std::vector<PlayerIndex>& players = {});

 private:
  Pager(const History& history, const Scope& scope);

  const RaceList* races_;
  const Scope* scope_;
  // The indexes of the races that are left.
  size_t first_;
  size_t end_;
};

absl::Status BadPageToken();

}  // namespace blurlan::history
