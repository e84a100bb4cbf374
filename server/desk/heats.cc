#include "server/desk/heats.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "proto/status_macros.h"
#include "server/desk/decisions.h"
#include "server/history/decisions.h"
#include "server/scoring/bracket.h"
#include "server/view_key.h"

namespace blurlan::desk {
namespace {

using history::Ruling;
using history::SetHeat;
using history::Starter;

void DrawStarters(const Bench& bench, const Event& event, SetHeat& heat) {
  heat.clear_starters();
  for (const uint32_t entrant : scoring::DrawnFor(bench.history, event.ruled, heat.heat())) {
    *heat.add_starters() = MakeStarter(bench, event.bracket.entrants(entrant - 1));
  }
}

// An armed heat goes on waiting for the next race.
void Release(const v1::Match& match, SetHeat& heat) {
  heat.clear_race_key();
  heat.clear_advancing();
  if (!match.views().empty()) heat.add_practice_keys(KeyOf(history::LongestView(match)));
  if (!heat.has_armed_unix_ms()) heat.clear_starters();
}

// Two starters who are bound to one machine would otherwise take each other's results.
absl::Status BindToPcs(const v1::ListPcsReply& pcs, SetHeat& heat) {
  std::map<std::string, std::string> taken;
  for (const Starter& starter : heat.starters()) {
    const auto [user, is_free] = taken.emplace(starter.machine(), starter.name());
    if (is_free || starter.machine().empty()) continue;
    return absl::FailedPreconditionError(user->second + " and " + starter.name() + " are both bound to " +
                                         starter.machine() + "; bind one of them to another PC.");
  }
  for (Starter& starter : *heat.mutable_starters()) {
    const v1::Pc* pc = starter.machine().empty() ? PcCalled(pcs, starter) : nullptr;
    if (pc != nullptr && taken.emplace(pc->report().machine(), starter.name()).second) {
      starter.set_machine(pc->report().machine());
    }
  }
  heat.set_connected(std::ranges::count_if(pcs.pcs(), [&](const v1::Pc& pc) {
    return pc.connected() && !pc.report().games().empty() && taken.contains(pc.report().machine());
  }));
  return absl::OkStatus();
}

Ruling RulingOnHeat(const Event& event, SetHeat heat) {
  Ruling ruling;
  ruling.mutable_only_heats();
  ruling.set_tournament_id(event.ruled.id);
  *ruling.add_heats() = std::move(heat);
  return ruling;
}

absl::Status NotDrawn(const v1::Heat& heat) {
  return absl::FailedPreconditionError("The players of " + heat.name() +
                                       " are not known yet; confirm every heat of the round before.");
}

}  // namespace

absl::Status CheckDrawn(const v1::Heat& heat) {
  return heat.state() == v1::Heat::STATE_WAITING ? NotDrawn(heat) : absl::OkStatus();
}

Starter MakeStarter(const Bench& bench, const v1::Entrant& entrant) {
  Starter starter;
  starter.set_entrant(entrant.id());
  starter.set_name(entrant.name());
  starter.set_machine(entrant.machine());
  *starter.mutable_player() = PlayerOfEntrant(bench.history, entrant);
  return starter;
}

SetHeat WithStarters(const Bench& bench, const Event& event, uint32_t heat) {
  SetHeat state = event.ruled.Heat(heat);
  if (state.starters().empty()) DrawStarters(bench, event, state);
  return state;
}

absl::StatusOr<SetHeat> Armed(const Bench& bench, const Event& event, const v1::Heat& heat) {
  const int round = scoring::RoundOf(event.bracket, heat.id());
  if (round > 0 && !event.ruled.plan.series() &&
      !std::ranges::all_of(event.bracket.rounds(round - 1).heats(), scoring::Settled)) {
    return NotDrawn(heat);
  }
  SetHeat state = event.ruled.Heat(heat.id());
  if (!scoring::Unraced(heat)) {
    ASSIGN_OR_RETURN(const v1::Match match, bench.find_match(heat.match_id()));
    Release(match, state);
  }
  state.clear_race_key();
  DrawStarters(bench, event, state);
  if (state.starters().empty()) {
    return absl::FailedPreconditionError(heat.name() +
                                         " has no players; add some, or say who advances to it.");
  }
  ASSIGN_OR_RETURN(const v1::ListPcsReply pcs, bench.list_pcs());
  RETURN_IF_ERROR(BindToPcs(pcs, state));
  state.set_armed_unix_ms(bench.now_unix_ms);
  return state;
}

void PinHeat(const Bench& bench, const v1::Match& match, Ruling& ruling) {
  if (!match.has_heat()) return;
  SetHeat heat = bench.rulebook().tournaments->at(match.heat().tournament_id()).Heat(match.heat().heat_id());
  if (!heat.race_key().empty()) return;
  heat.set_race_key(Anchor(match));
  *ruling.add_heats() = std::move(heat);
}

std::vector<history::MergePlayers> EntrantMerges(const history::History& history, const v1::Match& match) {
  std::map<uint32_t, history::PlayerIndex> elsewhere;
  for (const auto& page : history.races.pages()) {
    for (const history::Race* race : page->heats()) {
      if (!race->confirmed || race->tournament_id != match.heat().tournament_id()) continue;
      for (const history::Entrant& racer : race->entrants) elsewhere.emplace(racer.entrant_id, racer.player);
    }
  }
  std::vector<history::MergePlayers> merges;
  for (const v1::Racer& racer : match.racers()) {
    const auto other = elsewhere.find(racer.entrant_id());
    if (racer.entrant_id() == 0 || other == elsewhere.end()) continue;
    const std::vector<history::PlayerIndex> own = history.FindPlayers(racer.player_id());
    if (own.empty() || history.FirstMeeting(own[0], other->second) != nullptr) continue;
    history::MergePlayers merge;
    *merge.mutable_player() = ReferTo(history, own[0]);
    *merge.mutable_into() = ReferTo(history, other->second);
    if (history.rulebook->identities.KeptApart(merge.player().id(), merge.into().id())) continue;
    // The one who has a PC stays.
    if (merge.into().machine().empty()) merge.mutable_player()->Swap(merge.mutable_into());
    merges.push_back(std::move(merge));
  }
  return merges;
}

std::string Describe(const v1::Heat& heat) {
  return heat.name() + ": " +
         absl::AsciiStrToLower(absl::StripPrefix(v1::Heat::State_Name(heat.state()), "STATE_"));
}

std::string Names(const google::protobuf::RepeatedPtrField<Starter>& starters) {
  return absl::StrJoin(starters, ", ",
                       [](std::string* out, const Starter& starter) { *out += starter.name(); });
}

Decision DecideArming(const Bench& bench, const Request::ArmHeat& request) {
  ASSIGN_OR_RETURN(const Event event, FindEvent(bench.history, request.tournament()));
  ASSIGN_OR_RETURN(const v1::Heat* heat, FindHeat(event, request.heat()));
  const bool has_race = !scoring::Unraced(*heat) && heat->state() != v1::Heat::STATE_VOID;
  if (has_race || (request.disarm() && !scoring::Unraced(*heat))) {
    return absl::FailedPreconditionError(heat->name() +
                                         " has its race; void and rerun it, or make it practice.");
  }
  if (request.disarm()) {
    if (heat->state() != v1::Heat::STATE_ARMED) return Ruling();
    SetHeat state = event.ruled.Heat(heat->id());
    state.clear_armed_unix_ms();
    state.clear_starters();
    Ruling ruling = RulingOnHeat(event, std::move(state));
    history::Word(ruling, "Disarmed " + heat->name(), Describe(*heat), heat->name() + ": not armed");
    return ruling;
  }
  ASSIGN_OR_RETURN(const SetHeat state, Armed(bench, event, *heat));
  Ruling ruling = RulingOnHeat(event, state);
  history::Word(ruling, "Armed " + heat->name(), Describe(*heat), "Armed with " + Names(state.starters()));
  return ruling;
}

Decision DecideMove(const Bench& bench, const v1::Match& match, const Request::MoveRace& request) {
  const v1::HeatRef& from = match.heat();
  if (request.heat() == 0 && !match.has_heat()) return Ruling();
  ASSIGN_OR_RETURN(const Event event, FindEvent(bench.history, request.heat() == 0 ? from.tournament_id()
                                                                                   : request.tournament()));
  if (match.has_heat() && from.tournament_id() != event.ruled.id) {
    return absl::FailedPreconditionError("The race is a heat of " + from.tournament_name() +
                                         "; make it practice first.");
  }
  if (from.heat_id() == request.heat()) return Ruling();
  Ruling ruling = RulingOn(match);
  ruling.mutable_only_heats();
  ruling.set_tournament_id(event.ruled.id);
  if (match.has_heat()) Release(match, *ruling.add_heats() = event.ruled.Heat(from.heat_id()));
  std::string now = "Practice";
  if (request.heat() != 0) {
    ASSIGN_OR_RETURN(const v1::Heat* heat, FindHeat(event, request.heat()));
    RETURN_IF_ERROR(CheckDrawn(*heat));
    SetHeat& state = *ruling.add_heats() = WithStarters(bench, event, heat->id());
    state.set_race_key(Anchor(match));
    state.clear_advancing();
    now = heat->name();
  }
  history::Word(ruling, request.heat() == 0 ? "Made the race practice" : "Made the race " + now,
                match.has_heat() ? from.heat_name() : "Practice", now);
  return ruling;
}

Decision DecideAdvancing(const Bench& bench, const Request::SetAdvancing& request) {
  ASSIGN_OR_RETURN(const Event event, FindEvent(bench.history, request.tournament()));
  ASSIGN_OR_RETURN(const v1::Heat* heat, FindHeat(event, request.heat()));
  if (event.bracket.rounds(scoring::RoundOf(event.bracket, heat->id())).advance() == 0) {
    return absl::FailedPreconditionError("Nobody advances from " + heat->name() +
                                         "; choose an earlier heat of a cup.");
  }
  if (!scoring::Settled(*heat)) {
    return absl::FailedPreconditionError(heat->name() +
                                         " has no confirmed result; confirm or void it first.");
  }
  SetHeat state = event.ruled.Heat(heat->id());
  if (std::ranges::equal(state.advancing(), request.entrants())) return Ruling();
  std::vector<std::string> before;
  std::vector<std::string> after;
  for (const v1::Slot& slot : heat->slots()) {
    if (slot.advances()) before.push_back(slot.name());
  }
  for (const uint32_t entrant : request.entrants()) {
    const v1::Slot* slot = scoring::FindSlot(*heat, entrant);
    if (slot == nullptr || std::ranges::count(request.entrants(), entrant) > 1) {
      return absl::InvalidArgumentError("Only players of " + heat->name() +
                                        " can advance from it; name each once.");
    }
    after.push_back(slot->name());
  }
  *state.mutable_advancing() = request.entrants();
  Ruling ruling = RulingOnHeat(event, std::move(state));
  history::Word(ruling, "Set who advances from " + heat->name(),
                before.empty() ? "Nobody" : absl::StrJoin(before, ", "),
                after.empty() ? "By the result" : absl::StrJoin(after, ", "));
  return ruling;
}

}  // namespace blurlan::desk
