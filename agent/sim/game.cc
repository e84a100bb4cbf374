#include "agent/sim/game.h"

#include <array>
#include <cstring>
#include <utility>

namespace blurlan::sim {

Message UnrelatedMessage(Random& random) {
  Message message;
  message.channel = random.Below(16);
  message.event_id = random.Below(16);
  // The ids that a capture keeps are all even.
  if (message.channel == kPickupChannel) message.event_id |= 1;
  if (message.event_id == kHitEvent) {
    constexpr std::array<uint32_t, 4> kLikeAHit = {0xaac4c005, 0x28, 0x00ff0000, 5};
    message.payload = random.Bytes(0x28);
    std::memcpy(message.payload.data(), kLikeAHit.data(), sizeof kLikeAHit);
  } else {
    message.payload = random.Bytes(4 * random.Below(12));
  }
  return message;
}

Game::Game(AddressSpace& space, Send send) : memory_(space), send_(std::move(send)) {}

void Game::StartRace(const Instance& instance, std::vector<std::u16string> players) {
  instance_ = instance;
  messages_ = instance.Messages();
  next_message_ = 0;
  race_ms_ = 0;
  memory_.StartRace(instance, std::move(players));
}

void Game::Step() {
  if (instance_ && race_ms_ > instance_->end_ms()) {
    memory_.EndRace();
    instance_.reset();
  }
  if (instance_) {
    const bool frozen = instance_->FrozenAt(race_ms_);
    if (!frozen && race_ms_ % kTickMs == 0) PlayTick(*instance_);
    race_ms_ += kStepMs;
    if (frozen) return;
  }
  send_(UnrelatedMessage(noise_));
}

void Game::PlayTick(const Instance& instance) {
  SendDue(instance, true);
  memory_.ShowRace(instance, race_ms_);
  SendDue(instance, false);
}

void Game::SendDue(const Instance& instance, bool only_late) {
  for (; next_message_ < messages_.size() && messages_[next_message_].at_ms <= race_ms_; ++next_message_) {
    const Message& message = messages_[next_message_];
    if (only_late && !message.late) return;
    if (message.late && message.hit) {
      const Hit& hit = *message.hit;
      memory_.ShowHealth(instance.IndexOf(hit.victim), message.victim_health,
                         instance.script().CarAt(hit.victim, hit.at_ms).shield_ms);
    }
    if (message.hit && message.hit->damage > 0 && message.hit->victim == instance.CarOf(0)) {
      memory_.CountOwnHit(message.hit->damage);
    }
    send_(message);
  }
}

}  // namespace blurlan::sim
