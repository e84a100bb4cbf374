#include "agent/sim/flags.h"

#include <algorithm>
#include <type_traits>

namespace blurlan::sim {
namespace {

// The words for a type's values, in their order.
using Words = std::vector<std::string>;
Words WordsFor(bool /*type*/) { return {"off", "on"}; }
Words WordsFor(Shape /*type*/) { return {"loop", "eight", "point-to-point"}; }
Words WordsFor(Mode /*type*/) { return {"race", "motor-mash"}; }
Words WordsFor(Mod /*type*/) { return {"titanium-armor", "iron-fist", "last-gasp", "vampiric-wreck"}; }
Words WordsFor(Finisher /*type*/) { return {"cruises", "stops", "vanishes", "races-on"}; }
Words WordsFor(Leaver /*type*/) { return {"parks", "vanishes", "removed"}; }
Words WordsFor(LobbyOrder /*type*/) { return {"cars", "joined"}; }
Words WordsFor(Table /*type*/) { return {"empty", "filled", "rubbish", "unreadable"}; }

template <typename T>
constexpr bool kIsWord = std::is_enum_v<T> || std::is_same_v<T, bool>;

template <typename Options, typename Visit>
void ForEachValue(Options& options, Visit visit) {
  visit("--seed", options.seed);
  visit("--cars", options.cars);
  visit("--laps", options.laps);
  visit("--route-seed", options.route_seed);
  visit("--shape", options.shape);
  visit("--length", options.length_m);
  visit("--grid-ms", options.grid_ms);
  visit("--cool-down-ms", options.cool_down_ms);
  visit("--pickups", options.pickups_per_minute);
  visit("--collisions", options.collisions_per_minute);
  visit("--first-serial", options.first_serial);
  visit("--damage", options.damage_percent);
  visit("--splash", options.splash_percent);
  visit("--loading-ms", options.loading_ms);
  visit("--fly-by-ms", options.fly_by_ms);
  visit("--winner-screen-ms", options.winner_screen_ms);
  visit("--results-ms", options.results_ms);
  visit("--mode", options.mode);
  visit("--arena-ms", options.arena_ms);
  visit("--timers", options.timers);
  visit("--hidden-timer-ms", options.hidden_timer_ms);
  visit("--visible-timer-ms", options.visible_timer_ms);
  visit("--respawn", options.respawn);
  visit("--one-hit", options.one_hit);
  visit("--finisher", options.finisher);
  visit("--leaver", options.leaver);
  visit("--load-one-by-one", options.load_one_by_one);
  visit("--late-mode", options.late_mode);
  visit("--health-lag-ms", options.health_lag_ms);
  visit("--position-lag-ms", options.position_lag_ms);
  visit("--ai-cars", options.ai_cars);
  visit("--lobby-order", options.lobby_order);
  visit("--table", options.table);
  visit("--table-pointed", options.table_pointed);
  visit("--table-field-bytes", options.table_field_bytes);
}

template <typename T>
std::string TextOf(T value) {
  if constexpr (kIsWord<T>) {
    return WordsFor(value).at(static_cast<size_t>(value));
  } else {
    return std::to_string(value);
  }
}

template <typename T>
void ReadValue(std::string_view flag, std::string_view text, T& value) {
  if constexpr (kIsWord<T>) {
    const Words words = WordsFor(value);
    const auto word = std::find(words.begin(), words.end(), text);
    if (word == words.end()) {
      std::string sentence = std::string(flag) + " is " + words[0];
      for (size_t i = 1; i < words.size(); ++i) sentence += (i + 1 < words.size() ? ", " : " or ") + words[i];
      throw std::invalid_argument(sentence);
    }
    value = static_cast<T>(word - words.begin());
  } else {
    ReadNumber(flag, text, value);
  }
}

// Reads what comes before the sign, and returns the rest. `form` is for the error.
std::string_view ReadUpTo(char sign, std::string_view flag, std::string_view text, const char* form,
                          int& number) {
  const size_t at = text.find(sign);
  if (at == std::string_view::npos) throw std::invalid_argument(std::string(flag) + " needs " + form);
  ReadNumber(flag, text.substr(0, at), number);
  return text.substr(at + 1);
}

}  // namespace

std::vector<std::string> RaceFlags(const RaceOptions& options) {
  std::vector<std::string> words;
  const auto add = [&words](const char* flag, const std::string& value) {
    words.emplace_back(flag);
    words.push_back(value);
  };
  ForEachValue(options, [&add](const char* flag, auto value) { add(flag, TextOf(value)); });
  for (const Quit& quit : options.quits) add("--quit", TextOf(quit.car) + "@" + TextOf(quit.at_ms));
  for (const int skill : options.skills) add("--skill", TextOf(skill));
  for (const FittedMod& fitted : options.mods) add("--fit", TextOf(fitted.car) + ":" + TextOf(fitted.mod));
  for (const SlowCar& slow : options.slow_cars)
    add("--slow", TextOf(slow.car) + ":" + TextOf(slow.pace_percent));
  for (const Freeze& freeze : options.freezes) {
    add("--freeze", TextOf(freeze.car) + "@" + TextOf(freeze.at_ms) + "+" + TextOf(freeze.for_ms));
  }
  if (const auto& photo = options.photo_finish)
    add("--photo-finish", TextOf(photo->first) + ":" + TextOf(photo->second));
  return words;
}

bool ReadRaceFlag(std::string_view flag, std::string_view value, RaceOptions& options) {
  if (flag == "--quit") {
    Quit& quit = options.quits.emplace_back();
    ReadValue(flag, ReadUpTo('@', flag, value, "CAR@MILLISECONDS", quit.car), quit.at_ms);
  } else if (flag == "--skill") {
    ReadValue(flag, value, options.skills.emplace_back());
  } else if (flag == "--fit") {
    FittedMod& fitted = options.mods.emplace_back();
    ReadValue(flag, ReadUpTo(':', flag, value, "CAR:MOD", fitted.car), fitted.mod);
  } else if (flag == "--slow") {
    SlowCar& slow = options.slow_cars.emplace_back();
    ReadValue(flag, ReadUpTo(':', flag, value, "CAR:PERCENT", slow.car), slow.pace_percent);
  } else if (flag == "--freeze") {
    constexpr char kForm[] = "CAR@MILLISECONDS+MILLISECONDS";
    Freeze& freeze = options.freezes.emplace_back();
    const std::string_view times = ReadUpTo('@', flag, value, kForm, freeze.car);
    ReadValue(flag, ReadUpTo('+', flag, times, kForm, freeze.at_ms), freeze.for_ms);
  } else if (flag == "--photo-finish") {
    PhotoFinish& photo = options.photo_finish.emplace();
    ReadValue(flag, ReadUpTo(':', flag, value, "CAR:CAR", photo.first), photo.second);
  } else {
    bool known = false;
    ForEachValue(options, [&](std::string_view name, auto& field) {
      if (name != flag) return;
      ReadValue(flag, value, field);
      known = true;
    });
    return known;
  }
  return true;
}

}  // namespace blurlan::sim
