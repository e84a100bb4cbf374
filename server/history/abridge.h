// The shorter forms of a match.
#pragma once

#include "blurlan/v1/live.pb.h"
#include "blurlan/v1/match.pb.h"

namespace blurlan::history {

// Without the replay and each witness's account, which are most of its size. It is all that a Race needs.
v1::Match Facts(v1::Match match);

// Swaps the hits, wrecks and replay, which no ruling on players or places reads or changes.
void SwapBulk(v1::Match& a, v1::Match& b);

// As a list shows it.
v1::Match Summary(v1::Match facts);

// How many attacks, and how many wrecks, the live feed shows.
inline constexpr int kLiveMoments = 20;

// As the live feed shows it, with the cars where the replay leaves them. The lobby is not set.
v1::LiveRace AsLive(const v1::Match& facts, const v1::Replay& replay);

// On another car, as the totals count them.
bool IsAttack(const v1::Hit& hit);

}  // namespace blurlan::history
