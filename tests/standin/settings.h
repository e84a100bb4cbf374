#pragma once

#include <string>
#include <vector>

#include "agent/sim/instance.h"
#include "agent/sim/options.h"

namespace blurlan::standin {

// The flags that README.md describes.
struct Settings {
  sim::RaceOptions race;
  int races = 1;
  int car = 0;
  std::wstring name = L"Player";
  std::vector<std::u16string> players;  // By car.
  sim::Sight sight = sim::Sight::kAllHits;

  int menu_ms = 1000;
  bool silent_menu = false;
  std::wstring hold, hold_end, pause;

  std::vector<std::wstring> loads, loads_from_dllmain;
  int unpack_ms = 1500;
  std::string mod, mod_bug, second_thread;
  std::vector<std::string> dangle;
};

// Reads this process's command line. Throws std::invalid_argument.
Settings ReadSettings();

std::string Utf8(const std::wstring& text);

}  // namespace blurlan::standin
