#include "agent/drain/convert.h"

namespace blurlan::drain {
namespace {

void Fill(const ring::RaceStart& race, v1::Record& record) {
  v1::RaceStart& out = *record.mutable_race_start();
  out.set_racer_count(race.racer_count);
  out.mutable_local_racers()->Assign(race.local_racers.begin(), race.local_racers.end());
  out.set_player(race.player);
  if (race.laps) out.set_laps(*race.laps);
  if (race.mode) out.set_mode(*race.mode);
  if (race.playlist) out.set_playlist(*race.playlist);
}

void Fill(const ring::Sample& sample, v1::Record& record) {
  v1::Sample& racers = *record.mutable_sample();
  for (const ring::RacerSample& racer : sample.racers) {
    v1::RacerState& out = *racers.add_racers();
    out.set_index(racer.index);
    if (racer.health) out.set_health(*racer.health);
    if (racer.place) out.set_place(*racer.place);
    if (racer.finished) out.set_finished(*racer.finished);
    if (racer.lap) out.set_lap(*racer.lap);
    if (racer.position) {
      out.mutable_position()->set_x(racer.position->x);
      out.mutable_position()->set_y(racer.position->y);
      out.mutable_position()->set_z(racer.position->z);
    }
  }
}

void Fill(const ring::Event& event, v1::Record& record) {
  v1::Event& out = *record.mutable_event();
  out.set_id(event.id);
  out.set_payload(event.payload);
  if (event.victim_health) out.set_victim_health(*event.victim_health);
  if (event.victim_shielded) out.set_victim_shielded(*event.victim_shielded);
}

void Fill(const ring::Lead& lead, v1::Record& record) {
  v1::Lead& out = *record.mutable_lead();
  out.set_name(lead.name);
  for (const std::string& item : lead.items) out.add_items(item);
}

void Fill(const ring::RaceEnd&, v1::Record& record) { record.mutable_race_end(); }

void Fill(const ring::Gap& gap, v1::Record& record) {
  record.mutable_gap()->set_lost_records(gap.lost_records);
}

}  // namespace

v1::Record ToRecord(const ring::Record& record) {
  v1::Record out;
  out.set_at_ms(record.at_ms);
  std::visit([&](const auto& body) { Fill(body, out); }, record.body);
  return out;
}

}  // namespace blurlan::drain
