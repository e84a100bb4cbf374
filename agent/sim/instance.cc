#include "agent/sim/instance.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "agent/sim/layout.h"

namespace blurlan::sim {
namespace {

// From a quit until the race leaves that PC, and the others learn of it.
constexpr int kQuitScreenMs = 600;

int TickAtOrAfter(int at_ms) { return (at_ms + kTickMs - 1) / kTickMs * kTickMs; }

// The freeze of that car's PC that covers this time, if any. Freezes last whole ticks.
std::optional<Freeze> FreezeAt(const RaceOptions& options, int car, int at_ms) {
  for (const Freeze& freeze : options.freezes) {
    const int from_ms = TickAtOrAfter(freeze.at_ms);
    const int until_ms = TickAtOrAfter(freeze.at_ms + freeze.for_ms);
    if (freeze.car == car && at_ms >= from_ms && at_ms < until_ms)
      return Freeze{car, from_ms, until_ms - from_ms};
  }
  return std::nullopt;
}

// The last time that the game on that car's PC has played.
int PlayedMs(const RaceOptions& options, int car, int at_ms) {
  while (const auto freeze = FreezeAt(options, car, at_ms)) at_ms = freeze->at_ms - kTickMs;
  return std::max(at_ms, 0);
}

}  // namespace

Instance::Instance(const Script& script, int own_car, Sight sight)
    : script_(&script), sight_(sight), end_ms_(script.duration_ms), indices_(script.options.cars) {
  if (own_car < 0 || own_car >= script.options.cars) throw std::invalid_argument("the race has no such car");
  for (int car = 0; car < script.options.cars; ++car) {
    if (car != own_car) cars_.push_back(car);
  }
  Random(script.options.seed, 0x100 + own_car).Shuffle(cars_);
  cars_.insert(cars_.begin(), own_car);
  for (int index = 0; index < script.options.cars; ++index) indices_[cars_[index]] = index;
  if (const auto quit_ms = script.cars[own_car].quit_ms)
    end_ms_ = std::min(end_ms_, *quit_ms + kQuitScreenMs);
}

CarState Instance::RacerAt(int index, int at_ms) const {
  const RaceOptions& options = script_->options;
  at_ms = ShownMs(at_ms);
  const int car = CarOf(index);
  CarState state = script_->CarAt(car, at_ms);
  const std::optional<int> quit_ms = script_->cars[car].quit_ms;
  if (index == 0 && quit_ms && at_ms >= *quit_ms) {
    state.finished = true;
    state.place = script_->CarAt(car, *quit_ms).place;
  }
  if (index != 0) {
    if (const int heard_ms = PlayedMs(options, car, at_ms - options.position_lag_ms); heard_ms < at_ms) {
      const CarState heard = script_->CarAt(car, heard_ms);
      state.position = heard.position;
      state.velocity = heard.velocity;
    }
    if (options.health_lag_ms > 0) state.health = script_->CarAt(car, at_ms - options.health_lag_ms).health;
  }
  const std::optional<int> finish_ms = script_->cars[car].finish_ms;
  state.vanished = (options.finisher == Finisher::kVanishes && finish_ms && at_ms > *finish_ms) ||
                   (options.leaver != Leaver::kParks && HasLeft(car, at_ms));
  return state;
}

std::vector<int> Instance::SeatsAt(int at_ms) const {
  const RaceOptions& options = script_->options;
  at_ms = ShownMs(at_ms);
  std::vector<int> seats = cars_;
  if (options.load_one_by_one && at_ms < options.loading_ms) {
    seats.resize(1 + at_ms * options.cars / options.loading_ms);
  }
  if (options.leaver == Leaver::kRemoved) std::erase_if(seats, [&](int car) { return HasLeft(car, at_ms); });
  return seats;
}

std::optional<int> Instance::IndexAt(int car, int at_ms) const {
  const std::vector<int> seats = SeatsAt(at_ms);
  const auto seat = std::find(seats.begin(), seats.end(), car);
  if (seat == seats.end()) return std::nullopt;
  return static_cast<int>(seat - seats.begin());
}

bool Instance::FrozenAt(int at_ms) const { return FreezeAt(script_->options, CarOf(0), at_ms).has_value(); }

uint32_t Instance::ModeAt(int at_ms) const {
  const RaceOptions& options = script_->options;
  if (options.late_mode && ShownMs(at_ms) < options.loading_ms) return layout::kModeLanMenu;
  return options.mode == Mode::kMotorMash ? layout::kModeMotorMash : layout::kModeRace;
}

std::vector<Member> Instance::LobbyAt(int at_ms) const {
  const RaceOptions& options = script_->options;
  at_ms = ShownMs(at_ms);
  std::vector<int> slots(options.cars - options.ai_cars);
  std::iota(slots.begin(), slots.end(), 0);
  Random(options.seed, 'l').Shuffle(slots);

  std::vector<Member> members;
  for (const int car : cars_) {
    if (car >= std::ssize(slots) || HasLeft(car, at_ms)) continue;
    const bool over = at_ms >= script_->cars[car].ended_ms && script_->cars[car].ending != Ending::kLeft;
    members.push_back({car, slots[car], over ? layout::kStateFinished : layout::kStateRacing});
  }
  if (options.lobby_order == LobbyOrder::kJoined && !members.empty()) {
    std::sort(members.begin() + 1, members.end(),
              [](const Member& a, const Member& b) { return a.slot < b.slot; });
  }
  return members;
}

std::vector<std::vector<uint8_t>> Instance::TableAt(int at_ms) const {
  const RaceOptions& options = script_->options;
  at_ms = ShownMs(at_ms);
  if (options.table == Table::kUnreadable) return {};
  std::vector slots(layout::kTableSlots, std::vector<uint8_t>(kTableHeadBytes));
  if (options.table == Table::kRubbish) {
    Random junk(options.seed + at_ms / kTickMs, 0x300 + CarOf(0));
    for (std::vector<uint8_t>& slot : slots) slot = junk.Bytes(kTableHeadBytes);
  } else if (options.table == Table::kFilled) {
    int place = 0;
    for (const int car : script_->OrderAt(at_ms)) {
      const std::optional<int> index = IndexAt(car, at_ms);
      if (!index) continue;
      std::vector<uint8_t>& slot = slots[place++];
      slot[0] = place;
      slot[options.table_field_bytes] = *index;
    }
  }
  return slots;
}

int Instance::ShownMs(int at_ms) const { return PlayedMs(script_->options, CarOf(0), at_ms); }

int Instance::ThawMs(int at_ms) const {
  while (const auto freeze = FreezeAt(script_->options, CarOf(0), at_ms))
    at_ms = freeze->at_ms + freeze->for_ms;
  return at_ms;
}

bool Instance::HasLeft(int car, int at_ms) const {
  const std::optional<int> quit_ms = script_->cars[car].quit_ms;
  return car != CarOf(0) && quit_ms && at_ms >= *quit_ms + kQuitScreenMs;
}

}  // namespace blurlan::sim
