#include "tests/standin/settings.h"

#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>

#include <stdexcept>

#include "agent/sim/flags.h"
#include "tests/standin/memory.h"
#include "tests/standin/send_code.h"

namespace blurlan::standin {
namespace {

std::vector<std::wstring> CommandLine() {
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::wstring> arguments(words + 1, words + count);
  LocalFree(static_cast<void*>(words));
  return arguments;
}

void ReadFlag(const std::string& flag, const std::wstring& wide, Settings& settings) {
  const std::string value = Utf8(wide);
  if (flag == "--races") {
    sim::ReadNumber(flag, value, settings.races);
  } else if (flag == "--car") {
    sim::ReadNumber(flag, value, settings.car);
  } else if (flag == "--menu-ms") {
    sim::ReadNumber(flag, value, settings.menu_ms);
  } else if (flag == "--unpack-ms") {
    sim::ReadNumber(flag, value, settings.unpack_ms);
  } else if (flag == "--name") {
    settings.name = wide;
  } else if (flag == "--player") {
    settings.players.emplace_back(wide.begin(), wide.end());
  } else if (flag == "--hold") {
    settings.hold = wide;
  } else if (flag == "--hold-end") {
    settings.hold_end = wide;
  } else if (flag == "--pause") {
    settings.pause = wide;
  } else if (flag == "--load") {
    settings.loads.push_back(wide);
  } else if (flag == "--load-from-dllmain") {
    settings.loads_from_dllmain.push_back(wide);
  } else if (flag == "--mod" && (value == "before" || value == "after")) {
    settings.mod = value;
  } else if (flag == "--mod-bug" && IsModBug(value)) {
    settings.mod_bug = value;
  } else if (flag == "--dangle" && DanglingPointers::IsKind(value)) {
    settings.dangle.push_back(value);
  } else if (flag == "--second-thread" && (value == "noise" || value == "pickups")) {
    settings.second_thread = value;
  } else if (!sim::ReadRaceFlag(flag, value, settings.race)) {
    throw std::invalid_argument("cannot use " + flag + " " + value);
  }
}

}  // namespace

Settings ReadSettings() {
  Settings settings;
  const std::vector<std::wstring> words = CommandLine();
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string flag = Utf8(words[i]);
    if (flag == "--own-hits-only") {
      settings.sight = sim::Sight::kOwnHitsOnly;
    } else if (flag == "--silent-menu") {
      settings.silent_menu = true;
    } else if (++i < words.size()) {
      ReadFlag(flag, words[i], settings);
    } else {
      throw std::invalid_argument(flag + " is unknown or lacks its value");
    }
  }
  sim::Validate(settings.race);
  if (settings.car >= settings.race.cars) throw std::invalid_argument("--car must be less than --cars");
  const int people = settings.race.cars - settings.race.ai_cars;
  if (settings.car >= people) throw std::invalid_argument("--car must not be one of --ai-cars");
  if (!settings.players.empty() && std::ssize(settings.players) != people) {
    throw std::invalid_argument("--player is needed once for each car that is no AI car");
  }
  if (!settings.mod_bug.empty() && settings.mod.empty()) throw std::invalid_argument("--mod-bug needs --mod");
  return settings;
}

std::string Utf8(const std::wstring& text) {
  std::string bytes(text.size() * 3, '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), text.size(), bytes.data(), bytes.size(), nullptr,
                                   nullptr));
  return bytes;
}

}  // namespace blurlan::standin
