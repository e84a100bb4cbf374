#include "server/history/decisions.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "proto/limits.h"
#include "proto/status_macros.h"
#include "server/history/race.h"
#include "server/history/time.h"
#include "server/view_key.h"

namespace blurlan::history {
namespace {

absl::StatusOr<std::string> AnchorView(const v1::Match& match) {
  if (!match.views().empty()) return KeyOf(LongestView(match));
  return absl::FailedPreconditionError(
      "That race was imported or typed in, so it has only places; choose a match that an agent saw.");
}

std::string Describe(const SetParty* party) {
  if (party == nullptr) return "No such party";
  return absl::StrCat("From ", TimeText(party->from_unix_ms()),
                      party->has_until_unix_ms() ? " until " + TimeText(party->until_unix_ms()) : "",
                      party->counts_solo_races() ? ", with solo races" : "");
}

}  // namespace

absl::StatusOr<Ruling> DecideParty(const Rulebook& rulebook, const v1::SetPartyRequest& request,
                                   int64_t now_unix_ms) {
  ASSIGN_OR_RETURN(const std::string name, CheckedName(request.name(), "The party's name"));
  const SetParty* old = rulebook.FindParty(name);
  Ruling ruling;
  SetParty& party = *ruling.mutable_set_party();
  if (old != nullptr) {
    party = *old;
  } else {
    party.set_name(name);
    party.set_from_unix_ms(now_unix_ms);
  }
  if (request.has_from()) {
    ASSIGN_OR_RETURN(const int64_t from_unix_ms, CheckedUnixMs(request.from(), "from"));
    party.set_from_unix_ms(from_unix_ms);
  }
  if (request.has_until()) {
    ASSIGN_OR_RETURN(const int64_t until_unix_ms, CheckedUnixMs(request.until(), "until"));
    party.set_until_unix_ms(until_unix_ms);
  }
  if (request.has_counts_solo_races()) party.set_counts_solo_races(request.counts_solo_races());
  if (party.has_until_unix_ms() && party.until_unix_ms() <= party.from_unix_ms()) {
    return absl::InvalidArgumentError(
        "The party would end before it starts; give an earlier 'from' or a later 'until'.");
  }
  if (old != nullptr && old->SerializeAsString() == party.SerializeAsString()) return Ruling();
  Word(ruling, "Set the party " + party.name(), Describe(old), Describe(&party));
  return ruling;
}

absl::StatusOr<Ruling> DecidePartyRemoval(const Rulebook& rulebook, const std::string& party) {
  const SetParty* found = rulebook.FindParty(party);
  if (found == nullptr) return NoSuchParty();
  Ruling ruling;
  ruling.mutable_remove_party()->set_name(found->name());
  Word(ruling, "Removed the party " + found->name(), Describe(found), Describe(nullptr));
  return ruling;
}

absl::StatusOr<Ruling> DecideRouteName(const v1::Match& match, const std::string& name) {
  Ruling ruling;
  NameRoute& naming = *ruling.mutable_name_route();
  ASSIGN_OR_RETURN(*naming.mutable_view_key(), AnchorView(match));
  if (!match.has_route_shape()) {
    return absl::FailedPreconditionError(
        "That match does not show its route's shape; choose one in which the cars drove a whole lap.");
  }
  if (!name.empty()) {
    ASSIGN_OR_RETURN(*naming.mutable_name(), CheckedName(name, "The route's name"));
  }
  const auto shown = [](const std::string& text) { return text.empty() ? "No name" : text; };
  Word(ruling, "Named a route", shown(match.route_name()), shown(naming.name()));
  return ruling;
}

absl::StatusOr<Ruling> DecideArena(const v1::Match& match, bool arena) {
  Ruling ruling;
  ASSIGN_OR_RETURN(*ruling.mutable_mark_arena()->mutable_view_key(), AnchorView(match));
  ruling.mutable_mark_arena()->set_arena(arena);
  ruling.set_match_key(ruling.mark_arena().view_key());
  const auto shown = [](bool is_arena) { return is_arena ? "An arena" : "A race"; };
  Word(ruling, arena ? "Marked the match as an arena" : "Marked the match as a race", shown(match.arena()),
       shown(arena));
  return ruling;
}

const v1::View& LongestView(const v1::Match& match) {
  return *std::ranges::max_element(match.views(), {}, [](const v1::View& view) {
    return std::pair(view.exclusion() == v1::View::EXCLUSION_UNSPECIFIED, view.until_ms() - view.from_ms());
  });
}

void Word(Ruling& ruling, const std::string& summary, const std::string& before, const std::string& after) {
  ruling.set_summary(summary);
  ruling.set_before(before);
  ruling.set_after(after);
}

absl::StatusOr<std::string> CheckedName(const std::string& name, const std::string& what) {
  std::string trimmed(absl::StripAsciiWhitespace(name));
  if (trimmed.empty() || trimmed.size() > kMaxNameBytes) {
    return absl::InvalidArgumentError(absl::StrCat(what, trimmed.empty() ? " is empty" : " is too long",
                                                   "; give one of 1 to ", kMaxNameBytes, " bytes."));
  }
  return trimmed;
}

absl::Status NoSuchParty() {
  return absl::NotFoundError("No party has that id or name; take one from the list of parties.");
}

}  // namespace blurlan::history
