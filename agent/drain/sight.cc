#include "agent/drain/sight.h"

#include <cmath>

#include "absl/strings/str_cat.h"

namespace blurlan::drain {

void Sight::Add(const v1::Record& record) {
  if (record.has_race_start()) {
    const v1::RaceStart& start = record.race_start();
    racing_ = has_raced_ = true;
    own_racer_ = start.local_racers().empty() ? 0 : start.local_racers(0);
    player_ = start.player();
    values_.clear();
    trail_.clear();
    if (!player_.empty()) values_["name"] = player_;
    if (start.has_laps()) values_["laps"] = absl::StrCat(start.laps());
    if (start.has_mode()) values_["mode"] = absl::StrCat(start.mode());
  } else if (record.has_sample()) {
    racing_ = has_raced_ = true;  // An agent that starts during a race has missed its start.
    for (const v1::RacerState& racer : record.sample().racers()) {
      AddRacer(racer);
      if (racer.index() == own_racer_ && racer.has_position()) AddFix(record.at_ms(), racer.position());
    }
  } else if (record.event().has_victim_shielded()) {
    values_["shield"] = record.event().victim_shielded() ? "on" : "off";
  } else if (record.has_race_end()) {
    racing_ = false;
    trail_.clear();
  }
}

void Sight::AddFix(int64_t at_ms, const v1::Position& position) {
  constexpr size_t kFixesKept = 8;
  if (!std::isfinite(position.x() + position.y() + position.z())) return;
  if (trail_.size() == kFixesKept) trail_.pop_front();
  trail_.push_back({at_ms, {position.x(), position.y(), position.z()}});
}

void Sight::AddRacer(const v1::RacerState& racer) {
  const auto wanted = [&](bool present, const char* field) {
    return present && (racer.index() == own_racer_ || !values_.contains(field));
  };
  if (wanted(racer.has_health(), "health")) values_["health"] = absl::StrCat(racer.health());
  if (wanted(racer.has_position(), "position")) {
    values_["position"] =
        absl::StrCat(racer.position().x(), ", ", racer.position().y(), ", ", racer.position().z());
  }
  if (wanted(racer.has_place(), "place")) values_["place"] = absl::StrCat(racer.place());
  if (wanted(racer.has_finished(), "finished")) values_["finished"] = racer.finished() ? "yes" : "no";
  if (wanted(racer.has_lap(), "lap")) values_["lap"] = absl::StrCat(racer.lap());
}

}  // namespace blurlan::drain
