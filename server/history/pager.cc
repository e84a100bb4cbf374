#include "server/history/pager.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace blurlan::history {

Pager::Pager(const History& history, const Scope& scope)
    : races_(&history.races),
      scope_(&scope),
      first_(history.During(scope).begin().index()),
      end_(history.During(scope).end().index()) {}

absl::StatusOr<Pager> Pager::Open(const History& history, const Scope& scope, const std::string& token) {
  Pager pager(history, scope);
  if (token.empty()) return pager;
  const std::vector<std::string> parts = absl::StrSplit(token, '.');
  RaceKey last{.id = parts.back()};
  if (parts.size() != 3 || !absl::SimpleAtoi(parts[0], &last.started_unix_ms) ||
      !absl::SimpleAtoi(parts[1], &last.turn)) {
    return BadPageToken();
  }
  pager.end_ = std::min(pager.end_, history.races.CountWhile([&](const RaceKey& key) { return key < last; }));
  return pager;
}

std::string Pager::TokenAfter(const Race& race) {
  return absl::StrCat(race.key.started_unix_ms, ".", race.key.turn, ".", race.key.id);
}

const Race* Pager::Next(const std::vector<PlayerIndex>& players) {
  while (end_ > first_) {
    const size_t number = (end_ - 1) / Page::kSize;
    const Page& page = *races_->pages()[number];
    uint64_t wanted = players.empty() ? UINT64_MAX : 0;
    for (const PlayerIndex player : players) wanted |= page.RacesOf(player);
    while (end_ > std::max(first_, number * Page::kSize)) {
      const size_t index = --end_ % Page::kSize;
      const Entry& entry = page.entries()[index];
      if ((wanted >> index & 1) != 0 && scope_->OnRoute(entry)) return entry.race.get();
    }
  }
  return nullptr;
}

absl::Status BadPageToken() {
  return absl::InvalidArgumentError(
      "'pageToken' is not from this list; pass back its 'nextPageToken' unchanged.");
}

}  // namespace blurlan::history
