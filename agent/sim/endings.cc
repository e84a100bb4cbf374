#include "agent/sim/endings.h"

#include <algorithm>

namespace blurlan::sim {

Endings::Endings(Script& script, std::vector<Driver>& drivers, int finish_mm)
    : script_(script), options_(script.options), drivers_(drivers), finish_mm_(finish_mm) {
  if (options_.mode == Mode::kMotorMash) deadline_ms_ = script.start_ms + options_.arena_ms;
}

void Endings::BeforeCombat(int now_ms) {
  WaveFlag(now_ms);
  for (const Quit& quit : options_.quits) {
    const Driver& driver = drivers_[quit.car];
    if (driver.racing && now_ms >= quit.at_ms && now_ms >= driver.left_alone_until_ms) {
      End(quit.car, Ending::kLeft, now_ms);
    }
  }
}

void Endings::WaveFlag(int now_ms) {
  std::vector<int> over = StillRacing();
  std::erase_if(over, [this](int car) { return drivers_[car].distance_mm < finish_mm_; });
  std::stable_sort(over.begin(), over.end(),
                   [this](int a, int b) { return drivers_[a].distance_mm > drivers_[b].distance_mm; });
  for (const int car : over) {
    End(car, Ending::kFinished, now_ms);
    script_.cars[car].place = ++finishers_;
    if (!options_.timers) continue;
    if (finishers_ == 1) deadline_ms_ = now_ms + options_.hidden_timer_ms + options_.visible_timer_ms;
    if (finishers_ == 3) deadline_ms_ = std::min(deadline_ms_, now_ms + options_.visible_timer_ms);
  }
}

void Endings::AfterCombat(int now_ms) {
  for (const int car : StillRacing()) {
    if (options_.respawn || drivers_[car].health > 0) continue;
    End(car, Ending::kEliminated, now_ms);
    any_eliminated_ = true;
  }

  const std::vector<int> racing = StillRacing();
  const bool outlasted = any_eliminated_ && finishers_ == 0 && racing.size() == 1;
  // Without a timer, cars that never move would keep the race open for ever.
  const bool stuck =
      deadline_ms_ == kNeverMs && now_ms > script_.start_ms &&
      std::all_of(racing.begin(), racing.end(), [this](int car) { return drivers_[car].pace_percent == 0; });
  if (!outlasted && !stuck && now_ms < deadline_ms_) return;
  const bool finished = outlasted || options_.mode == Mode::kMotorMash;
  for (const int car : racing) End(car, finished ? Ending::kFinished : Ending::kTimedOut, now_ms);
}

void Endings::Decide(int now_ms) {
  script_.decided_ms = now_ms;
  int place = 0;
  for (const int number : script_.OrderAt(now_ms)) {
    Car& car = script_.cars[number];
    car.points = drivers_[number].points;
    if (car.ending != Ending::kLeft) car.place = ++place;
  }
}

void Endings::End(int number, Ending ending, int now_ms) {
  Car& car = script_.cars[number];
  car.ending = ending;
  car.ended_ms = now_ms;
  if (ending == Ending::kFinished) car.finish_ms = now_ms;
  if (ending == Ending::kLeft) car.quit_ms = now_ms;

  Driver& driver = drivers_[number];
  driver.racing = false;
  // Rolling on could carry it over the line, or past a car that is placed ahead of it.
  driver.parked = driver.distance_mm < finish_mm_;
  if (driver.parked) driver.speed_mm_s = 0;
}

std::vector<int> Endings::StillRacing() const {
  std::vector<int> cars;
  for (int car = 0; car < options_.cars; ++car) {
    if (drivers_[car].racing) cars.push_back(car);
  }
  return cars;
}

}  // namespace blurlan::sim
