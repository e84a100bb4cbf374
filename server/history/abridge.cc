#include "server/history/abridge.h"

#include <algorithm>
#include <numeric>

namespace blurlan::history {
namespace {

template <typename List>
void KeepLatest(List& list) {
  if (list.size() > kLiveMoments) list.DeleteSubrange(0, list.size() - kLiveMoments);
}

float LastMetres(const google::protobuf::RepeatedField<int32_t>& dm_deltas) {
  return static_cast<float>(std::accumulate(dm_deltas.begin(), dm_deltas.end(), int64_t{0})) / 10;
}

// Only the match's own page and the History need these.
void DropDetail(v1::Match& match) {
  match.clear_views();
  match.clear_observations();
  if (match.has_route_shape()) match.mutable_route_shape()->clear_branches();
}

}  // namespace

v1::Match Facts(v1::Match match) {
  match.clear_replay();
  match.clear_open_seats();
  match.clear_withheld_hits();
  match.clear_struck_hits();
  match.clear_open_questions();
  match.clear_flags();
  for (v1::Hit& hit : *match.mutable_hits()) hit.clear_sightings();
  for (v1::Racer& racer : *match.mutable_racers()) {
    racer.clear_seats();
    racer.clear_lap_times_ms();
  }
  return match;
}

void SwapBulk(v1::Match& a, v1::Match& b) {
  a.mutable_hits()->Swap(b.mutable_hits());
  a.mutable_withheld_hits()->Swap(b.mutable_withheld_hits());
  a.mutable_struck_hits()->Swap(b.mutable_struck_hits());
  a.mutable_wrecks()->Swap(b.mutable_wrecks());
  v1::Replay* const replay = a.release_replay();
  a.set_allocated_replay(b.release_replay());
  b.set_allocated_replay(replay);
}

v1::Match Summary(v1::Match facts) {
  DropDetail(facts);
  facts.clear_hits();
  facts.clear_wrecks();
  if (facts.has_route_shape()) {
    facts.mutable_route_shape()->clear_x_m();
    facts.mutable_route_shape()->clear_z_m();
  }
  return facts;
}

v1::LiveRace AsLive(const v1::Match& facts, const v1::Replay& replay) {
  v1::LiveRace live;
  v1::Match& match = *live.mutable_match() = facts;
  DropDetail(match);
  auto& hits = *match.mutable_hits();
  hits.erase(std::remove_if(hits.begin(), hits.end(), std::not_fn(IsAttack)), hits.end());
  KeepLatest(hits);
  KeepLatest(*match.mutable_wrecks());
  for (const v1::RacerReplay& racer : replay.racers()) {
    if (racer.x_dm_deltas().empty()) continue;
    v1::LiveRace::Car& car = *live.add_cars();
    car.set_racer(racer.racer());
    car.set_x_m(LastMetres(racer.x_dm_deltas()));
    car.set_z_m(LastMetres(racer.z_dm_deltas()));
  }
  return live;
}

bool IsAttack(const v1::Hit& hit) {
  return hit.powerup() != v1::POWERUP_NITRO && hit.powerup() != v1::POWERUP_REPAIR &&
         hit.firer() != hit.victim();
}

}  // namespace blurlan::history
