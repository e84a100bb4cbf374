#include "tests/bench/lan/lobby.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>

#include "tests/party/party.h"

namespace blurlan::bench {
namespace {

constexpr int kMenuMs = 6'000;
constexpr int kSampleMs = 200;
constexpr int kRoutes = 10;

}  // namespace

Lobby::Lobby(int number, int64_t first_at_ms, const std::vector<int>& laps, int lap_m) : number(number) {
  sim::RaceOptions options = {.seed = 1'000 * static_cast<uint64_t>(number),
                              .cars = kSeats,
                              .route_seed = static_cast<uint64_t>(1 + number % kRoutes),
                              .length_m = lap_m,
                              .grid_ms = 3'000,
                              .cool_down_ms = 3'000,
                              .pickups_per_minute = 4,
                              .collisions_per_minute = 2,
                              .first_serial = 1'000'000 * static_cast<uint32_t>(number) + 1};
  for (const int count : laps) {
    ++options.seed;
    options.laps = count;
    races.push_back({races.empty() ? first_at_ms : end_ms() + kMenuMs, sim::MakeScript(options)});
    options.first_serial = races.back().script.next_serial;
  }
}

const Lobby::Field& Lobby::FieldAt(const sim::Script& script, int at_ms) const {
  const auto [entry, added] = recent_.try_emplace({&script, at_ms});
  for (int car = 0; added && car < kSeats; ++car) entry->second[car] = script.CarAt(car, at_ms);
  return entry->second;
}

v1::Record Lobby::Sample(const sim::Instance& instance, int at_ms) const {
  constexpr size_t kMostRecent = 256;
  constexpr int kRemoteLagMs = 40;
  if (recent_.size() > kMostRecent) recent_.clear();
  const Field& now = FieldAt(instance.script(), at_ms);
  const Field& lagging = FieldAt(instance.script(), at_ms - kRemoteLagMs);
  v1::Record record;
  for (int index = 0; index < kSeats; ++index) {
    const int car = instance.CarOf(index);
    v1::RacerState& racer = *record.mutable_sample()->add_racers();
    racer.set_index(index);
    racer.set_health(now[car].health);
    const sim::Vector& at = (index == 0 ? now : lagging)[car].position;
    racer.mutable_position()->set_x(at.x);
    racer.mutable_position()->set_y(at.y);
    racer.mutable_position()->set_z(at.z);
  }
  return record;
}

bool IsAttack(const sim::Hit& hit) { return hit.firer != hit.victim; }

Recorder::Recorder(const Lobby& lobby, int car, int64_t began_unix_ms, Keeps keeps)
    : lobby_(lobby), car_(car), keeps_(keeps) {
  header_.set_format(1);
  header_.set_stream_id(std::string(24, '0') + std::to_string(10'000'000 + lobby.number * kSeats + car));
  header_.set_machine("pc-" + lobby.Player(car));
  header_.set_player(lobby.Player(car));
  *header_.mutable_started_at() = google::protobuf::util::TimeUtil::MillisecondsToTimestamp(began_unix_ms);
  header_.set_claim(header_.stream_id());
}

std::optional<v1::Record> Recorder::Next(int64_t until_ms) {
  if (done() || until_ms < lobby_.races[race_].at_ms) return std::nullopt;
  const auto& [start_ms, script] = lobby_.races[race_];
  v1::Record record;
  if (!instance_) {
    for (sim::Message& message : instance_.emplace(script, car_).Messages()) {
      if (keeps_ == Keeps::kAll || message.hit) messages_.push_back(std::move(message));
    }
    sample_ms_ = keeps_ == Keeps::kAll ? car_ * 3 % 10 * sim::kTickMs : instance_->end_ms() + 1;
    record.mutable_race_start()->set_racer_count(kSeats);
    record.mutable_race_start()->add_local_racers(0);
    record.mutable_race_start()->set_laps(script.options.laps);
    return Number(std::move(record), start_ms);
  }
  const int end_ms = instance_->end_ms();
  const int at_ms = std::min({sample_ms_, end_ms, messages_.empty() ? end_ms : messages_.front().at_ms});
  if (start_ms + at_ms > until_ms) return std::nullopt;
  if (!messages_.empty() && messages_.front().at_ms == at_ms) {
    record = testing::EventRecord(messages_.front());
    messages_.pop_front();
  } else if (sample_ms_ == at_ms) {
    record = lobby_.Sample(*instance_, at_ms);
    sample_ms_ += kSampleMs;
  } else {
    record.mutable_race_end();
    instance_.reset();
    ++race_;
  }
  return Number(std::move(record), start_ms + at_ms);
}

v1::Record Recorder::Number(v1::Record record, int64_t at_ms) {
  record.set_seq(++last_seq_);
  record.set_at_ms(at_ms);
  return record;
}

}  // namespace blurlan::bench
