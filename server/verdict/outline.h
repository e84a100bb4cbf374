#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "blurlan/v1/match.pb.h"
#include "server/history/rulebook.h"

namespace blurlan::verdict {

// What decides whether a captured race is a heat or a typed-in result. No ruling on results or rosters
// changes it, so that decision never feeds back into itself.
struct Outline {
  // The PC behind a view.
  struct Pc {
    std::string view_key;
    std::string machine;
    std::string name;
    std::string player_id;  // Empty if it names no racer.
    uint32_t place = 0;
    // The view's own, and those that older rulings may name it by.
    std::vector<std::string> keys;

    bool operator==(const Pc&) const = default;
  };

  explicit Outline(const v1::Match& evidence);
  bool operator==(const Outline&) const = default;
  std::vector<std::string> keys() const;

  std::string id;
  int64_t started_unix_ms = 0;
  int cars = 0;
  bool abandoned = false;
  std::vector<Pc> pcs;
};

// All that Outline reads of a match, for storing.
v1::Match OutlineSource(const v1::Match& evidence);

// `player` is not yet merged or renamed, and may have the name either way.
bool IsPlayer(const history::Starter& starter, const history::PlayerRef& player,
              const history::Identities& identities);
bool HasName(const history::Starter& starter, const history::PlayerRef& player,
             const history::Identities& identities);

// For each starter, the first of their PC's views; null if they have none. A starter without a machine takes
// the only one that shows their player, or else their name.
std::vector<const Outline::Pc*> BindPcs(const Outline& race,
                                        std::span<const history::Starter* const> starters,
                                        const history::Identities& identities);

// The keys of the views of no starter's PC.
std::set<std::string> Strangers(const Outline& race, const std::vector<const Outline::Pc*>& bound);

std::vector<const history::Starter*> StartersOf(const history::SetHeat& heat);

}  // namespace blurlan::verdict
