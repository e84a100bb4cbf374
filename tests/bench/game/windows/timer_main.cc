// Times the game's send from inside, before and after it loads blurlan_hook.dll from its folder. It has the
// stand-in's code and data at the game's addresses, so the hook runs with its built-in profile.
//
// `hook_timer SECONDS PICKUPS` races 20 cars for that long, and prints a line "KIND NANOSECONDS" for each
// timing. A "second" is all the sends of one second of the race.

#include <windows.h>
#include <x86intrin.h>

#include <chrono>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "agent/sim/game.h"
#include "agent/sim/layout.h"
#include "tests/bench/game/hook_race.h"
#include "tests/standin/memory.h"
#include "tests/standin/report.h"

namespace blurlan::bench {
namespace {

using Clock = std::chrono::steady_clock;
using SendFunction = void(__thiscall*)(uint32_t hub, uint32_t channel, uint32_t event_id, uint32_t a2,
                                       const void* payload);

struct Listener {
  Listener* next;
  void(__thiscall* function)(Listener*, uint32_t, uint32_t, uint32_t, uint32_t);
};

uint64_t sent = 0;
uint64_t heard = 0;
void __thiscall Listen(Listener* /*self*/, uint32_t, uint32_t, uint32_t, uint32_t) { ++heard; }
Listener listener = {nullptr, Listen};

// The system's clock takes longer under Wine than what is measured here.
__attribute__((target("sse2"), noinline)) uint64_t Ticks() {
  _mm_lfence();
  const uint64_t ticks = __rdtsc();
  _mm_lfence();
  return ticks;
}

double TicksForEach(const sim::Message& message, int times) {
  const void* payload = message.payload.empty() ? nullptr : message.payload.data();
  sent += times;
  const uint64_t start = Ticks();
  for (int i = 0; i < times; ++i) {
    reinterpret_cast<SendFunction>(sim::layout::kSend)(sim::layout::kHub, message.channel, message.event_id,
                                                       0, payload);
  }
  return static_cast<double>(Ticks() - start) / times;
}

class Timer {
 public:
  Timer() : game_(memory_, [this](const sim::Message& message) { Send(message); }) {
    *reinterpret_cast<Listener* volatile*>(sim::layout::kHub) = &listener;
    game_.memory().SetLobby({u"Ada"});
    standin::ServeLookUps(game_.memory());
    timings_.reserve(1 << 16);
  }

  bool Run(int seconds, int pickups_per_minute) {
    const sim::Script script = sim::MakeScript(HookRace(pickups_per_minute));
    const sim::Instance instance(script, 0);
    const Clock::time_point start = Clock::now();
    const uint64_t start_ticks = Ticks();

    TimeIgnoredEvents("unhooked");
    TimeRace(instance, (seconds + 1) / 2, "unhooked-second");
    timing_sends_ = false;
    while (game_.racing()) game_.Step();
    if (LoadLibraryW(L"blurlan_hook.dll") == nullptr) return false;
    while (*reinterpret_cast<volatile uint8_t*>(sim::layout::kSend) != 0xe9) Sleep(5);
    hooked_ = true;
    standin::Say(kRaceBegins);
    TimeRace(instance, seconds, "second");
    TimeIgnoredEvents("ignored");
    for (int burst = 0; burst < kBursts; ++burst) {
      timings_.emplace_back("hit-in-burst", TicksForEach(last_hit_, kHitsInBurst));
    }

    const double elapsed_ns = std::chrono::duration<double, std::nano>(Clock::now() - start).count();
    const double tick_ns = elapsed_ns / static_cast<double>(Ticks() - start_ticks);
    for (const auto& [kind, ticks] : timings_) std::printf("%s %.3f\n", kind, ticks * tick_ns);
    return heard == sent;
  }

 private:
  // Another id on the pickup channel, which passes the most of the hook's tests.
  void TimeIgnoredEvents(const char* kind) {
    const sim::Message message = {.channel = sim::kPickupChannel, .event_id = 7};
    for (int round = 0; round < 200; ++round) timings_.emplace_back(kind, TicksForEach(message, 10'000));
  }

  void TimeRace(const sim::Instance& instance, int seconds, const char* kind) {
    game_.StartRace(instance, std::vector<std::u16string>(sim::kMaxCars, u"Ada"));
    timing_sends_ = true;
    for (int second = 1; second <= seconds; ++second) {
      while (game_.race_ms() < second * 1000) Step();
      timings_.emplace_back(kind, std::exchange(ticks_in_second_, 0));
    }
  }

  void Step() {
    Sleep(sim::kStepMs);
    game_.Step();
  }

  void Send(const sim::Message& message) {
    if (!timing_sends_) return;
    const int look_ups = standin::CountLookUps();
    const double ticks = TicksForEach(message, 1);
    ticks_in_second_ += ticks;
    if (!hooked_) {
      timings_.emplace_back("unhooked-in-race", ticks);
    } else if (message.hit) {
      timings_.emplace_back("hit", ticks);
      last_hit_ = message;
    } else if (standin::CountLookUps() != look_ups) {
      timings_.emplace_back("sample", ticks);
    } else {
      timings_.emplace_back("ignored-in-race", ticks);
    }
  }

  standin::ProcessMemory memory_;
  sim::Game game_;
  bool hooked_ = false;
  bool timing_sends_ = false;
  double ticks_in_second_ = 0;
  sim::Message last_hit_;
  std::vector<std::pair<const char*, double>> timings_;
};

}  // namespace
}  // namespace blurlan::bench

int main(int argc, char** argv) {
  // Never destroyed, as the hook goes on reading the game's memory.
  auto* timer = new blurlan::bench::Timer;
  return argc == 3 && timer->Run(std::stoi(argv[1]), std::stoi(argv[2])) ? 0 : 1;
}
