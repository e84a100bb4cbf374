#include "agent/sim/party/party.h"

#include <memory>
#include <stdexcept>
#include <vector>

#include "agent/sim/party/pc.h"
#include "agent/sim/party/schedule.h"

namespace blurlan::sim {
namespace {

// In the lobby. A playlist's countdown takes 40 s, which would make a dull demo.
constexpr int kBreakMs = 5000;
// Until every PC has left the race and its capture has seen that.
constexpr int kLeaveMs = 500;
// No agent may be reading yet, so a ring must hold all the finished races.
constexpr int kRingBytesPerRace = 512 << 10;
constexpr int kMaxFinishedRaces = 500;

class Party {
 public:
  Party(const PartyOptions& options, const PartyHost& host) : options_(options), host_(host) {
    for (int number = 0; number < options.finished_races; ++number) {
      clock_ms_ -= kBreakMs + Plan(number).script.duration_ms + kLeaveMs;
    }
    for (int pc = 0; pc < options.pcs; ++pc) {
      pcs_.push_back(std::make_unique<Pc>(
          Pc::Options{.ring_folder = options.rings / ("pc-" + std::to_string(pc + 1)),
                      .profile_path = options.profile,
                      .start_unix_ms = host.now_unix_ms + clock_ms_,
                      .ring_bytes = static_cast<uint32_t>(options.finished_races + 8) * kRingBytesPerRace}));
    }
  }

  void Run() {
    for (int number = 0; !options_.live_races || number - options_.finished_races < *options_.live_races;
         ++number) {
      const Heat heat = Plan(number);
      if (!Play(kBreakMs)) return;
      Start(heat);
      if (!Play(heat.script.duration_ms + kLeaveMs)) return;
      host_.say("race " + std::to_string(number + 1) + ": " + Describe(heat));
    }
  }

 private:
  Heat Plan(int number) const { return PlanHeat(options_.seed, options_.pcs, number, options_.table); }

  void Start(const Heat& heat) {
    std::vector<std::u16string> players;
    players.reserve(heat.pcs.size());
    for (const int pc : heat.pcs) players.emplace_back(PlayerNameUtf16(pc));
    for (int car = 0; car < std::ssize(heat.pcs); ++car) {
      pcs_[heat.pcs[car]]->game().StartRace(Instance(heat.script, car), players);
    }
  }

  // False if the host ended the party.
  bool Play(int duration_ms) {
    for (int played_ms = 0; played_ms < duration_ms; played_ms += kTickMs) {
      clock_ms_ += kTickMs;
      if (!host_.wait_until(clock_ms_)) return false;
      for (const std::unique_ptr<Pc>& pc : pcs_) {
        for (int step = 0; step < kTickMs / kStepMs; ++step) pc->Step();
      }
    }
    return true;
  }

  const PartyOptions& options_;
  const PartyHost& host_;
  int64_t clock_ms_ = 0;  // Since host_.now_unix_ms.
  std::vector<std::unique_ptr<Pc>> pcs_;
};

}  // namespace

void RunParty(const PartyOptions& options, const PartyHost& host) {
  if (options.pcs < 1 || options.pcs > kMaxPcs) {
    throw std::invalid_argument("--pcs must be from 1 to " + std::to_string(kMaxPcs));
  }
  if (options.finished_races < 0 || options.finished_races > kMaxFinishedRaces) {
    throw std::invalid_argument("--finished must be from 0 to " + std::to_string(kMaxFinishedRaces));
  }
  Party(options, host).Run();
}

}  // namespace blurlan::sim
