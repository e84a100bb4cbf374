#include "agent/sim/combat.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace blurlan::sim {
namespace {

constexpr int kTicksPerMinute = 60'000 / kTickMs;
constexpr int kShieldMs = 2000;
constexpr int kNitroMs = 1500;
constexpr int kBoltGapMs = 120;
constexpr int kFlightMs = 800;
constexpr int kLastGaspAfterMs = 1000;
constexpr int kLastGaspDamage = 250;
constexpr int kIronFistDamage = 50;
// Further than a car gets during a volley, so that none is wrecked beyond the line.
constexpr int kHomeStraightMm = 25'000;

int UsualDamage(Powerup powerup) {
  if (powerup == Powerup::kNitro || powerup == Powerup::kRepair) return 0;
  return powerup == Powerup::kShock || powerup == Powerup::kBolt ? 50 : 100;
}

bool IsHeavy(Powerup powerup) {
  return powerup == Powerup::kShunt || powerup == Powerup::kBarge || powerup == Powerup::kMine;
}

template <typename T>
std::vector<T> TakeDue(std::vector<T>& waiting, int now_ms) {
  const auto first_due = std::stable_partition(waiting.begin(), waiting.end(),
                                               [&](const T& item) { return item.at_ms > now_ms; });
  std::vector<T> due(first_due, waiting.end());
  waiting.erase(first_due, waiting.end());
  return due;
}

}  // namespace

Combat::Combat(Script& script, std::vector<Driver>& drivers, int finish_mm)
    : script_(script), drivers_(drivers), finish_mm_(finish_mm), random_(script.options.seed, 'c') {}

void Combat::Tick(int now_ms) {
  now_ms_ = now_ms;
  for (const Hit& bolt : TakeDue(bolts_in_flight_, now_ms)) {
    Hit numbered = bolt;
    numbered.serial = script_.next_serial++;
    Land(numbered);
  }
  for (const Notice& notice : TakeDue(coming_notices_, now_ms)) script_.notices.push_back(notice);

  const RaceOptions& options = script_.options;
  for (int car = 0; car < options.cars; ++car) {
    Driver& driver = drivers_[car];
    if (driver.health == 0 && now_ms >= driver.respawn_ms) {
      driver.health = script_.cars[car].full_health;
      driver.health_changed_ms = now_ms;
    }
    UseMods(car);
    if (Available(car) && random_.Chance(options.pickups_per_minute, kTicksPerMinute)) Use(car, Deal());
    if (Available(car) && random_.Chance(options.collisions_per_minute, kTicksPerMinute)) Collide(car);
  }
}

void Combat::Restore(int car, int health) {
  Driver& driver = drivers_[car];
  const int after = std::min(driver.health + health, script_.cars[car].full_health);
  if (driver.health == 0 || after == driver.health) return;
  driver.health = after;
  driver.health_changed_ms = now_ms_;
  driver.left_alone_until_ms = std::max(driver.left_alone_until_ms, now_ms_ + kTickMs);
  script_.heals.push_back({now_ms_, car, after});
}

void Combat::UseMods(int car) {
  Driver& driver = drivers_[car];
  // How much Vampiric Wreck heals is not known.
  if (Available(car) && std::exchange(driver.heal_due, false))
    Restore(car, script_.cars[car].full_health / 2);
  if (now_ms_ != driver.last_gasp_ms) return;
  const std::vector<int> targets = Targets(car, Powerup::kBarge);
  if (targets.empty()) return;
  const uint32_t serial = script_.next_serial++;
  Land({.at_ms = now_ms_,
        .serial = serial,
        .powerup = Powerup::kBarge,
        .firer = car,
        .victim = targets[0],
        .burst = ++burst_});
}

bool Combat::Available(int car) const {
  const Driver& driver = drivers_[car];
  return driver.racing && !driver.spared && driver.distance_mm > 0 &&
         driver.distance_mm < finish_mm_ - kHomeStraightMm && now_ms_ >= driver.left_alone_until_ms;
}

// Likeliest first.
std::vector<int> Combat::Targets(int firer, Powerup powerup) const {
  const auto remoteness = [&](int car) {
    const int lead_mm = drivers_[car].distance_mm - drivers_[firer].distance_mm;
    if (powerup == Powerup::kShock) return -lead_mm;  // It falls in front of the leader.
    const bool wrong_side = powerup != Powerup::kBarge && (powerup == Powerup::kMine) == (lead_mm > 0);
    return std::abs(lead_mm) + (wrong_side ? 60'000 : 0);
  };
  std::vector<int> cars;
  for (int car = 0; car < script_.options.cars; ++car) {
    if (car != firer && Available(car)) cars.push_back(car);
  }
  std::stable_sort(cars.begin(), cars.end(), [&](int a, int b) { return remoteness(a) < remoteness(b); });
  return cars;
}

// From a deck rather than by dice, so that a short race sees every powerup.
Powerup Combat::Deal() {
  using enum Powerup;
  if (deck_.empty()) {
    deck_ = {kNitro, kShock, kShunt, kShunt, kBolt, kBolt, kBarge, kBarge, kMine, kMine, kRepair, kShield};
    random_.Shuffle(deck_);
  }
  const Powerup powerup = deck_.back();
  deck_.pop_back();
  return powerup;
}

void Combat::Use(int car, Powerup powerup) {
  Driver& driver = drivers_[car];
  if (powerup == Powerup::kShield) {
    driver.shield_until_ms = now_ms_ + kShieldMs;
    const uint32_t serial = script_.next_serial++;
    script_.notices.push_back({now_ms_, Notice::Kind::kShieldOn, car, powerup, serial});
    coming_notices_.push_back({now_ms_ + kShieldMs, Notice::Kind::kEnded, car, powerup, serial});
    return;
  }
  const bool lies_on_road = powerup == Powerup::kMine || powerup == Powerup::kShock;
  if (UsualDamage(powerup) > 0 && !(lies_on_road && random_.Chance(1, 6))) {
    Attack(car, powerup);
    return;
  }
  const uint32_t serial = script_.next_serial++;
  Land({.at_ms = now_ms_,
        .serial = serial,
        .powerup = powerup,
        .firer = car,
        .victim = car,
        .burst = ++burst_});
  if (powerup == Powerup::kNitro) {
    driver.nitro_until_ms = now_ms_ + kNitroMs;
    coming_notices_.push_back({now_ms_ + kNitroMs, Notice::Kind::kEnded, car, powerup, serial});
  }
}

void Combat::Attack(int firer, Powerup powerup) {
  const std::vector<int> targets = Targets(firer, powerup);
  const uint32_t serial = script_.next_serial++;
  if (targets.empty() || !random_.Chance(70 + drivers_[firer].skill * 3 / 10, 100)) {
    const auto kind = random_.Chance(1, 2) ? Notice::Kind::kHitWorld : Notice::Kind::kEnded;
    coming_notices_.push_back({now_ms_ + kFlightMs, kind, firer, powerup, serial});
    return;
  }
  Hit hit = {.at_ms = now_ms_, .serial = serial, .powerup = powerup, .firer = firer, .victim = targets[0]};
  hit.burst = ++burst_;
  Land(hit);
  if (powerup == Powerup::kBolt) {
    for (int more = random_.Chance(2, 3) ? 2 : 1; more > 0; --more) {
      hit.at_ms += kBoltGapMs;
      bolts_in_flight_.push_back(hit);
    }
    int& until_ms = drivers_[hit.victim].left_alone_until_ms;
    until_ms = std::max(until_ms, hit.at_ms + kTickMs);
  } else if (powerup != Powerup::kShock && random_.Chance(script_.options.splash_percent, 100)) {
    const size_t reach = std::min<size_t>(random_.Between(2, 3), targets.size());
    hit.splash = true;
    for (size_t i = 1; i < reach; ++i) {
      hit.victim = targets[i];
      Land(hit);
    }
  }
}

int Combat::Damage(const Hit& hit) const {
  const RaceOptions& options = script_.options;
  int damage = UsualDamage(hit.powerup);
  if (damage > 0 && options.one_hit) return drivers_[hit.victim].health;
  if (hit.powerup == Powerup::kBarge && now_ms_ == drivers_[hit.firer].last_gasp_ms) damage = kLastGaspDamage;
  if (hit.powerup == Powerup::kShunt && options.HasMod(hit.firer, Mod::kIronFist)) damage += kIronFistDamage;
  if (IsHeavy(hit.powerup) && options.HasMod(hit.victim, Mod::kTitaniumArmor)) damage /= 2;
  return damage * options.damage_percent / 100;
}

void Combat::Land(Hit hit) {
  Driver& victim = drivers_[hit.victim];
  hit.shielded = now_ms_ < victim.shield_until_ms;
  if (hit.powerup == Powerup::kRepair) {
    victim.health = script_.cars[hit.victim].full_health;
    victim.health_changed_ms = now_ms_;
  } else if (!hit.shielded) {
    hit.damage = Hurt(hit.victim, Damage(hit), hit.firer);
  }
  hit.health_after = victim.health;
  hit.wrecked = hit.damage > 0 && victim.health == 0;
  victim.left_alone_until_ms = std::max(victim.left_alone_until_ms, now_ms_ + kTickMs);
  if (hit.wrecked && hit.firer != hit.victim && script_.options.HasMod(hit.firer, Mod::kVampiricWreck)) {
    drivers_[hit.firer].heal_due = true;
  }
  Score(hit);
  script_.hits.push_back(hit);
}

void Combat::Score(const Hit& hit) {
  Driver& firer = drivers_[hit.firer];
  if (script_.options.mode != Mode::kMotorMash || !firer.racing || hit.damage == 0) return;
  if (hit.firer == hit.victim) {
    firer.points -= hit.wrecked ? 1 : 0;
  } else {
    firer.points += (IsHeavy(hit.powerup) ? 2 : 1) + (hit.wrecked ? 5 : 0);
  }
}

void Combat::Collide(int car) {
  Driver& driver = drivers_[car];
  if (now_ms_ < driver.shield_until_ms || now_ms_ - driver.health_changed_ms < kApartMs) return;
  driver.left_alone_until_ms = now_ms_ + kApartMs;
  const int damage = Hurt(car, 50 * random_.Between(1, 3), std::nullopt);
  script_.collisions.push_back({now_ms_, car, damage, driver.health});
}

// Returns the health that it took.
int Combat::Hurt(int car, int damage, std::optional<int> by) {
  Driver& driver = drivers_[car];
  damage = std::min(damage, driver.health);
  if (damage == 0) return 0;
  driver.health -= damage;
  driver.health_changed_ms = now_ms_;
  driver.speed_mm_s -= driver.speed_mm_s * std::min(damage, 200) / 800;
  if (driver.health == 0) {
    driver.speed_mm_s = 0;
    driver.respawn_ms = now_ms_ + kTickMs * random_.Between(2600 / kTickMs, 4000 / kTickMs);
    if (!script_.options.respawn) driver.respawn_ms = kNeverMs;
    if (script_.options.HasMod(car, Mod::kLastGasp)) driver.last_gasp_ms = now_ms_ + kLastGaspAfterMs;
    driver.left_alone_until_ms = driver.respawn_ms + kApartMs;
    script_.wrecks.push_back({now_ms_, driver.respawn_ms, car, by});
  }
  return damage;
}

}  // namespace blurlan::sim
