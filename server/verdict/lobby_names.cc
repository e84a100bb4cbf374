#include "server/verdict/lobby_names.h"

#include <algorithm>
#include <optional>

#include "absl/strings/match.h"
#include "server/history/decisions.h"
#include "server/verdict/racers.h"

// Nothing here reads the new name of a player who is not in the race, as a renaming works out again only the
// races that show its player.
namespace blurlan::verdict {
namespace {

std::optional<history::PlayerRef> LobbyPlayer(const v1::Racer& car) {
  if (!car.player_id().empty() || car.lobby_name().empty()) return std::nullopt;
  const absl::StatusOr<std::string> name = history::CheckedName(car.lobby_name(), "A lobby name");
  if (!name.ok()) return std::nullopt;
  return history::MakePlayerRef(history::ImportedPlayerId(*name), *name, "");
}

bool InRace(const v1::Match& match, const history::PlayerRef& player, const history::Identities& identities) {
  return std::ranges::any_of(match.racers(), [&](const v1::Racer& racer) {
    if (racer.player_id().empty()) return false;
    return identities.MergedId(racer.player_id()) == identities.MergedId(player.id()) ||
           absl::EqualsIgnoreCase(racer.name(), player.name()) ||
           absl::EqualsIgnoreCase(identities.Shown(PlayerOf(racer)).name(), player.name());
  });
}

}  // namespace

bool LobbyNames(const v1::Racer& car, const history::PlayerRef& player,
                const history::Identities& identities) {
  const std::optional<history::PlayerRef> named = LobbyPlayer(car);
  return named && (absl::EqualsIgnoreCase(named->name(), player.name()) ||
                   identities.MergedId(named->id()) == identities.MergedId(player.id()));
}

void NameFromLobby(v1::Match& match, const history::SetHeat& heat, const history::Identities& identities) {
  for (v1::Racer& car : *match.mutable_racers()) {
    const std::optional<history::PlayerRef> player = LobbyPlayer(car);
    if (!player || InRace(match, *player, identities)) continue;
    const auto starter = std::ranges::find_if(heat.starters(), [&](const history::Starter& one) {
      return absl::EqualsIgnoreCase(one.name(), player->name()) || LobbyNames(car, one.player(), identities);
    });
    if (starter == heat.starters().end()) {
      SetPlayer(car, *player);
    } else if (!InRace(match, starter->player(), identities) &&
               std::ranges::count(match.racers(), starter->entrant(), &v1::Racer::entrant_id) == 0) {
      Seat(match, car, starter->player(), starter->entrant(), identities);
    }
  }
}

}  // namespace blurlan::verdict
