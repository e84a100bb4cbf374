// All races in order, cut into pages that successive histories share. What changes is nearly always near the
// end, so a new history costs a page or two, and so does bringing a sum over the pages up to date.
#pragma once

#include <cstdint>
#include <iterator>
#include <memory>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "server/history/race.h"

namespace blurlan::history {

inline constexpr int kNoRoute = -1;

struct Entry {
  std::shared_ptr<const Race> race;
  int route = kNoRoute;  // An index into History::routes.

  bool operator==(const Entry&) const = default;
};

class Page {
 public:
  // One for each bit of RacesOf.
  static constexpr size_t kSize = 64;

  explicit Page(std::vector<Entry> entries);

  const std::vector<Entry>& entries() const { return entries_; }
  // Those of its races that are a tournament's.
  const std::vector<const Race*>& heats() const { return heats_; }
  // No other page of this process has it.
  uint64_t serial() const { return serial_; }
  // Bit i is set if the player was in entry i.
  uint64_t RacesOf(PlayerIndex player) const;

 private:
  std::vector<Entry> entries_;
  std::vector<const Race*> heats_;
  absl::flat_hash_map<PlayerIndex, uint64_t> races_of_;
  uint64_t serial_;
};

using Pages = std::span<const std::shared_ptr<const Page>>;

class RaceList;

class RaceIterator {
 public:
  using value_type = Entry;
  using difference_type = ptrdiff_t;

  RaceIterator() = default;
  RaceIterator(const RaceList& list, size_t index) : list_(&list), index_(index) {}

  const Entry& operator*() const;
  RaceIterator& operator++() { return *this = {*list_, index_ + 1}; }
  RaceIterator operator++(int) { return std::exchange(*this, {*list_, index_ + 1}); }
  bool operator==(const RaceIterator&) const = default;
  size_t index() const { return index_; }

 private:
  const RaceList* list_ = nullptr;
  size_t index_ = 0;
};

class RaceList {
 public:
  using Iterator = RaceIterator;
  using Span = std::ranges::subrange<Iterator>;

  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size()}; }
  size_t size() const;
  const Entry& operator[](size_t index) const {
    return pages_[index / Page::kSize]->entries()[index % Page::kSize];
  }
  // All but the last are full.
  Pages pages() const { return pages_; }

  // How many races there are up to the first that is not `early`.
  size_t CountWhile(absl::FunctionRef<bool(const RaceKey&)> early) const;
  // With the first `kept_pages` and then `rest`. A page that comes out the same stays the same object.
  RaceList With(size_t kept_pages, std::span<const Entry> rest) const;

 private:
  std::vector<std::shared_ptr<const Page>> pages_;
};

inline const Entry& RaceIterator::operator*() const { return (*list_)[index_]; }

}  // namespace blurlan::history
