#include "tests/simulation/pc.h"

#include <map>

#include "agent/drain/ring_drain.h"
#include "agent/uplink/clock_offset.h"
#include "agent/uplink/sender.h"

namespace blurlan::simulation {
namespace {

constexpr int64_t kRecheckMs = 3'000;

}  // namespace

// All that dies with the process.
struct Pc::Agent {
  Agent(spool::Disk& disk, uplink::ServerLink& link)
      : spool(disk), sender(spool, link, [](const std::string&) {}) {}

  spool::Spool spool;
  uplink::Sender sender;
  std::map<const Game*, std::unique_ptr<drain::RingDrain>> drains;
};

Pc::Pc(int number, const Plan& plan, std::filesystem::path rings, Fate& fate, Ledger& ledger, Server& server)
    : number_(number),
      plan_(plan),
      rings_(std::move(rings)),
      fate_(fate),
      ledger_(ledger),
      disk_(fate, ledger),
      cable_(fate, ledger, server, number + 1, [this] { WhileWaiting(); }) {}

Pc::~Pc() = default;

void Pc::Tick() {
  PlayUntilNow();
  for (Game& game : games_) {
    if (fate_.random().Chance(1, 10)) game.WriteBack();
  }
  disk_.Tick();
  cable_.Tick();
  if (fate_.Strikes(kAgentStall, 100)) stopped_until_ms_ = fate_.SomeTimeOn();
  if (fate_.now_ms() < stopped_until_ms_) return;
  try {
    if (!agent_) agent_ = std::make_unique<Agent>(disk_, cable_);
    Drain();
    if (plan_.measures_clock && fate_.random().Chance(1, 8)) MeasureClock();
    Send();
  } catch (const AgentCrash& crash) {
    Die(crash);
  }
}

bool Pc::Idle() const { return games_.empty() && agent_ && agent_->sender.Backlog() == 0; }

void Pc::PlayUntilNow() {
  const std::vector<Action>& actions = plan_.pcs[number_];
  while (next_action_ < actions.size() && actions[next_action_].at_ms <= fate_.now_ms()) {
    Play(actions[next_action_++]);
  }
}

void Pc::Play(const Action& action) {
  if (games_.empty() || !games_.back().running()) {
    if (!action.record.has_race_start()) return;
    game_started_ms_ = action.at_ms;
    games_.emplace_back(rings_, 16 * number_ + ++games_started_, game_started_ms_, ledger_);
  }
  Game& game = games_.back();
  const int64_t at_ms = action.at_ms - game_started_ms_;
  switch (action.kind) {
    case Action::Kind::kPlay: {
      v1::Record record = action.record;
      record.clear_seq();
      record.set_at_ms(at_ms);
      return game.Play(record);
    }
    case Action::Kind::kDrop:
      return game.Drop();
    case Action::Kind::kCloseGame:
      return game.Close(at_ms);
    case Action::Kind::kKillGame:
      return game.Kill();
  }
}

void Pc::Drain() {
  for (auto game = games_.begin(); game != games_.end();) {
    std::unique_ptr<drain::RingDrain>& drain = agent_->drains[&*game];
    // An agent may take a while to find a ring, as in a Wine prefix.
    if (!drain && fate_.Strikes(kAgentStall, 3)) return;
    if (std::string error; !drain) {
      if (std::unique_ptr<ring::Reader> reader = ring::Reader::Open(game->ring_path(), &error)) {
        drain = std::make_unique<drain::RingDrain>(std::move(reader), agent_->spool,
                                                   drain::Origin{.machine = "pc-" + std::to_string(number_)});
      }
    }
    using Progress = drain::RingDrain::Progress;
    if (drain && drain->Step().value_or(Progress::kIdle) != Progress::kFinished) {
      ++game;
      continue;
    }
    disk_.MaybeCrash();
    agent_->drains.erase(&*game);
    std::filesystem::remove(game->ring_path());
    game = games_.erase(game);
  }
}

// This PC's clock wanders, so that most measurements are worth spooling.
void Pc::MeasureClock() {
  const int64_t now_us = (fate_.now_ms() + fate_.random().Between(-300, 300)) * 1000;
  const absl::StatusOr<v1::ClockOffset> offset = uplink::MeasureClockOffset(cable_, [&] { return now_us; });
  if (!offset.ok()) return agent_->sender.Forget();
  for (const Game& game : games_) {
    const std::unique_ptr<drain::RingDrain>& drain = agent_->drains[&game];
    if (drain && game.running()) drain->NoteClockOffset(*offset).IgnoreError();
  }
}

void Pc::Send() {
  if (fate_.now_ms() % kRecheckMs == 0) agent_->sender.Recheck(fate_.now_ms());
  // Now and then it is a step behind, so that batches differ in size.
  for (int steps = fate_.random().Below(3); steps > 0; --steps) {
    if (!agent_->sender.Step(fate_.now_ms()).value_or(true)) CheckWaiting();
  }
}

// The sender has found nothing to send.
void Pc::CheckWaiting() {
  if (fate_.struck()[kPcDiskError] > 0) return;  // It may have failed to read.
  for (const spool::Spool::Stream& stream : agent_->spool.Streams()) {
    ledger_.at(stream.header.stream_id()).CheckWaiting(stream.held.last(), stream.growing, fate_.now_ms());
  }
}

void Pc::WhileWaiting() {
  disk_.MaybeCrash();
  if (fate_.random().Chance(1, 4)) Drain();
}

void Pc::Die(const AgentCrash& crash) {
  agent_.reset();
  if (fate_.random().Chance(1, 4)) stopped_until_ms_ = fate_.SomeTimeOn();
  if (!crash.power_cut) return;
  disk_.CutPower();
  for (Game& game : games_) game.CutPower(fate_.random());
}

}  // namespace blurlan::simulation
