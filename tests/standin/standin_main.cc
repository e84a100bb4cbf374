// The stand-in game. README.md describes it.

#include <windows.h>

#include <atomic>
#include <cstdio>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "agent/sim/game.h"
#include "tests/standin/hub.h"
#include "tests/standin/memory.h"
#include "tests/standin/mods.h"
#include "tests/standin/pacer.h"
#include "tests/standin/report.h"
#include "tests/standin/send_code.h"
#include "tests/standin/settings.h"

namespace blurlan::standin {
namespace {

constexpr int kDangleMs = 1000;

bool Exists(const std::wstring& file) { return GetFileAttributesW(file.c_str()) != INVALID_FILE_ATTRIBUTES; }

class StandIn {
 public:
  explicit StandIn(const Settings& settings)
      : settings_(settings), game_(memory_, [this](const sim::Message& message) { SendFromGame(message); }) {}

  void Run() {
    const std::vector<sim::Script> scripts = sim::Series(settings_.race, settings_.races);
    Start();
    std::jthread second_thread;
    if (!settings_.second_thread.empty()) {
      second_thread = std::jthread([this](const std::stop_token& stop) { SendFromSecondThread(stop); });
    }
    ShowMenu();
    Hold(settings_.hold, "holding");
    if (settings_.mod == "after") InstallOtherMod(settings_.mod_bug);
    for (size_t race = 0; race < scripts.size(); ++race) {
      Race(scripts[race], "race " + std::to_string(race + 1));
      ShowMenu();
    }
    Hold(settings_.hold_end, "holding at the end");
  }

 private:
  // The lobby before the first race. Without --player it stays so, and the other names mean nothing.
  std::vector<std::u16string> LobbyNames() const {
    std::vector<std::u16string> names = settings_.players;
    if (names.empty()) {
      names.resize(settings_.race.cars - settings_.race.ai_cars, u"Somebody else");
      names[settings_.car].assign(settings_.name.begin(), settings_.name.end());
    }
    std::swap(names[0], names[settings_.car]);
    return names;
  }

  void Start() {
    game_.memory().SetLobby(LobbyNames());
    ServeLookUps(game_.memory());
    AttachListener();

    if (settings_.mod == "before") InstallOtherMod(settings_.mod_bug);
    StartDirectInput();
    LoadMods(settings_);
    if (ThisBuild() == Build::kPacked) {
      Sleep(settings_.unpack_ms);
      Unpack();
      Say("unpacked");
    }
    pacer_ = {};
  }

  void Step() {
    pacer_.WaitForStep();
    if (game_.racing() || !settings_.silent_menu) game_.Step();
  }

  void ShowMenu() {
    for (int shown_ms = 0; shown_ms < settings_.menu_ms; shown_ms += sim::kStepMs) Step();
  }

  void Hold(const std::wstring& file, const std::string& line) {
    if (file.empty()) return;
    Say(line);
    while (!Exists(file)) {
      for (int step = 0; step < 5; ++step) Step();
    }
    pacer_ = {};  // Instances that are released together start level, however far behind each was.
  }

  void Race(const sim::Script& script, const std::string& label) {
    char fingerprint[20];
    std::snprintf(fingerprint, sizeof fingerprint, "%016llx", script.Fingerprint());
    Say(label + ": start fingerprint=" + fingerprint);
    const sim::Instance instance(script, settings_.car, settings_.sight);
    game_.StartRace(instance, settings_.players);
    const auto play_until = [&](int at_ms) {
      while (game_.race_ms() <= std::min(at_ms, instance.end_ms())) Step();
    };
    play_until(script.start_ms);
    {
      const DanglingPointers dangling(game_.memory(), settings_.dangle);
      play_until(script.start_ms + kDangleMs);
    }
    while (game_.racing()) {
      if (!settings_.pause.empty())
        PauseOnNews(instance.RacerAt(0, (game_.race_ms() - sim::kStepMs) / sim::kTickMs * sim::kTickMs));
      Step();
    }
    Say(label + ": end");
  }

  // As a player who pauses to scan whenever the screen shows something new.
  void PauseOnNews(const sim::CarState& own) {
    const std::string screen =
        "place=" + std::to_string(own.place) + " finished=" + std::to_string(own.finished);
    if (screen == screen_) return;
    screen_ = screen;
    Say("pause " + std::to_string(++pauses_) + ": " + screen + " health=" + std::to_string(own.health));
    while (!Exists(settings_.pause) && !Exists(settings_.pause + std::to_wstring(pauses_))) Sleep(20);
    pacer_ = {};
  }

  void SendFromGame(const sim::Message& message) {
    racing_ = game_.racing();
    if (!racing_ && settings_.silent_menu) return;
    // 17 rather than 16, so that these too come from every stack alignment.
    if (message.channel != sim::kPickupChannel && ++unrelated_sends_ % 17 == 0) {
      const std::lock_guard lock(listener_attached_);
      SendUnheard(message);
    } else {
      Send(message);
    }
  }

  void SendFromSecondThread(const std::stop_token& stop) {
    sim::Random random(1);
    while (!stop.stop_requested()) {
      Sleep(sim::kStepMs);
      if (!racing_ && settings_.silent_menu) continue;
      sim::Message message = sim::UnrelatedMessage(random);
      if (settings_.second_thread == "pickups" && random.Chance(1, 4)) {
        message = sim::HitWorldMessage(random);
      }
      const std::lock_guard lock(listener_attached_);
      Send(message);
    }
  }

  const Settings& settings_;
  ProcessMemory memory_;
  sim::Game game_;
  Pacer pacer_;
  int unrelated_sends_ = 0;
  std::string screen_;
  int pauses_ = 0;
  std::atomic<bool> racing_ = false;
  std::mutex listener_attached_;  // Keeps the second thread out of the sends that have no listener.
};

int Summarise() {
  const bool patched = SendIsPatched();
  if (patched && ThisBuild() == Build::kOther) Fault("another build's code was patched");
  const SendCounts counts = CountSends();
  char line[200];
  std::snprintf(
      line, sizeof line,
      "summary: sends=%d delivered=%d unheard=%d pickups=%d lookups=%d mod_saw=%d patched=%d faults=%d",
      counts.sends, counts.delivered, counts.unheard, counts.pickups, CountLookUps(), SendsSeenByOtherMod(),
      patched, FaultCount());
  Say(line);
  return FaultCount() == 0 ? 0 : 1;
}

}  // namespace
}  // namespace blurlan::standin

int main() {
  namespace standin = blurlan::standin;
  try {
    const standin::Settings settings = standin::ReadSettings();
    standin::StandIn game(settings);
    game.Run();
    return standin::Summarise();
  } catch (const std::invalid_argument& error) {
    standin::Say(std::string(error.what()) + "; tests/standin/README.md lists the flags.");
    return 2;
  }
}
