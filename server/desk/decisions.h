// Each checks one action of a v1::RuleRequest and words it as a ruling. `match` is whole, and as it is shown.
#pragma once

#include "server/desk/bench.h"

namespace blurlan::desk {

// Any action.
Decision Decide(const Bench& bench, const Request& request);

Decision DecideUndo(const Bench& bench, const Request::Undo& request);

Decision DecideConfirm(const Bench& bench, const v1::Match& match);
// `match` is null for a heat, or for a race that no agent saw.
Decision DecideResult(const Bench& bench, const v1::Match* match, const Request& request);
Decision DecidePenalty(const Bench& bench, const v1::Match& match, const Request::Penalise& request);
Decision DecideVoid(const Bench& bench, const v1::Match& match, const Request::VoidRace& request);

Decision DecideHit(const v1::Match& match, const Request::RuleOnHit& request);
Decision DecideExclusion(const v1::Match& match, const Request::ExcludeWitness& request);
Decision DecideSeat(const v1::Match& match, const Request::BindSeat& request);
Decision DecideSplit(const v1::Match& match, const Request::SplitMatch& request);
Decision DecideJoin(const Bench& bench, const v1::Match& match, const Request::JoinMatches& request);

Decision DecideCarName(const Bench& bench, const v1::Match& match, const Request::NameCar& request);
Decision DecideHandover(const Bench& bench, const v1::Match& match, const Request::GivePc& request);
Decision DecideRenaming(const Bench& bench, const Request::RenamePlayer& request);
Decision DecideMerge(const Bench& bench, const Request::MergePlayers& request);
Decision DecideUnmerge(const Bench& bench, const Request::UnmergePlayer& request);

Decision DecideTournament(const Bench& bench, const Request::CreateTournament& request);
Decision DecideTournamentRemoval(const Bench& bench, const Request::RemoveTournament& request);

Decision DecideArming(const Bench& bench, const Request::ArmHeat& request);
Decision DecideMove(const Bench& bench, const v1::Match& match, const Request::MoveRace& request);
Decision DecideAdvancing(const Bench& bench, const Request::SetAdvancing& request);

Decision DecideReplacement(const Bench& bench, const Request::ReplaceEntrant& request);
Decision DecideLatecomer(const Bench& bench, const Request::AddEntrant& request);
Decision DecideBinding(const Bench& bench, const Request::BindEntrant& request);

}  // namespace blurlan::desk
