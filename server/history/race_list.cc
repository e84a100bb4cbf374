#include "server/history/race_list.h"

#include <algorithm>
#include <atomic>

namespace blurlan::history {
namespace {

std::atomic<uint64_t> pages_made = 0;

}  // namespace

Page::Page(std::vector<Entry> entries) : entries_(std::move(entries)), serial_(++pages_made) {
  for (size_t index = 0; index < entries_.size(); ++index) {
    const Race& race = *entries_[index].race;
    if (!race.tournament_id.empty()) heats_.push_back(&race);
    for (const Entrant& entrant : race.entrants) races_of_[entrant.player] |= uint64_t{1} << index;
  }
}

uint64_t Page::RacesOf(PlayerIndex player) const {
  const auto races = races_of_.find(player);
  return races == races_of_.end() ? 0 : races->second;
}

size_t RaceList::size() const {
  return pages_.empty() ? 0 : (pages_.size() - 1) * Page::kSize + pages_.back()->entries().size();
}

size_t RaceList::CountWhile(absl::FunctionRef<bool(const RaceKey&)> early) const {
  const auto is_early = [&](const Entry& entry) { return early(entry.race->key); };
  const auto page =
      std::ranges::partition_point(pages_, [&](const auto& one) { return is_early(one->entries().back()); });
  if (page == pages_.end()) return size();
  const std::vector<Entry>& entries = (*page)->entries();
  return (page - pages_.begin()) * Page::kSize +
         (std::ranges::partition_point(entries, is_early) - entries.begin());
}

RaceList RaceList::With(size_t kept_pages, std::span<const Entry> rest) const {
  RaceList list;
  list.pages_.assign(pages_.begin(), pages_.begin() + kept_pages);
  for (size_t first = 0; first < rest.size(); first += Page::kSize) {
    const std::span<const Entry> entries = rest.subspan(first, std::min(Page::kSize, rest.size() - first));
    const size_t number = list.pages_.size();
    const bool same = number < pages_.size() && std::ranges::equal(pages_[number]->entries(), entries);
    list.pages_.push_back(same ? pages_[number]
                               : std::make_shared<const Page>(std::vector(entries.begin(), entries.end())));
  }
  return list;
}

}  // namespace blurlan::history
