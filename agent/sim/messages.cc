// The payloads of the pickup channel, and Instance::Messages.

#include <algorithm>
#include <cstring>

#include "agent/sim/instance.h"

namespace blurlan::sim {
namespace {

class Payload {
 public:
  Payload(uint8_t tag, int size, Random& junk) : bytes_(junk.Bytes(size)) {
    Word(0x00, 0xaac4c000 | tag).Word(0x04, size);
  }
  Payload& Byte(int offset, int value) {
    bytes_[offset] = static_cast<uint8_t>(value);
    return *this;
  }
  Payload& Word(int offset, uint32_t value) {
    std::memcpy(&bytes_[offset], &value, sizeof value);
    return *this;
  }
  const std::vector<uint8_t>& bytes() const { return bytes_; }

 private:
  std::vector<uint8_t> bytes_;
};

std::vector<uint8_t> HitPayload(const Hit& hit, int firer, int victim, Random& junk) {
  const bool helps = hit.powerup == Powerup::kNitro || hit.powerup == Powerup::kRepair;
  const bool flies = hit.powerup == Powerup::kBolt || hit.powerup == Powerup::kShunt;
  return Payload(0x05, 0x28, junk)
      .Byte(0x08, firer)
      .Byte(0x09, victim)
      .Byte(0x0a, helps ? victim : 0xff)
      .Word(0x0c, static_cast<uint32_t>(hit.powerup))
      .Byte(0x10, 0)
      .Word(0x14, hit.serial)
      .Word(0x18, hit.burst)
      .Word(0x20, flies && hit.burst % 4 == 0 ? 2 : 0)
      .Byte(0x24, hit.splash ? 2 : 1)
      .bytes();
}

// The sizes and the tags' last bytes are made up: only a hit's are known.
std::vector<uint8_t> NoticePayload(const Notice& notice, int racer, Random& junk) {
  const auto tag = static_cast<uint8_t>(static_cast<int>(notice.kind) + 1);
  if (notice.kind == Notice::Kind::kHitWorld) return Payload(tag, 0x20, junk).bytes();
  const bool ended = notice.kind == Notice::Kind::kEnded;
  Payload payload(tag, ended ? 0x14 : 0x10, junk);
  payload.Byte(0x08, racer).Word(0x0c, static_cast<uint32_t>(notice.powerup));
  if (ended) payload.Word(0x10, notice.serial);
  return payload.bytes();
}

}  // namespace

Message HitWorldMessage(Random& junk) {
  const Notice notice = {.kind = Notice::Kind::kHitWorld};
  return {0, kPickupChannel, static_cast<uint32_t>(notice.kind), NoticePayload(notice, 0, junk)};
}

std::vector<Message> Instance::Messages() const {
  Random junk(script_->options.seed, 0x200 + CarOf(0));
  std::vector<Message> messages;
  const auto add = [&](int at_ms, uint32_t event_id, std::vector<uint8_t> payload) -> Message& {
    const int sent_ms = ThawMs(at_ms);
    return messages.emplace_back(
        Message{sent_ms, kPickupChannel, event_id, std::move(payload), std::nullopt, FrozenAt(at_ms)});
  };
  for (const Hit& hit : script_->hits) {
    const std::optional<int> firer = IndexAt(hit.firer, hit.at_ms);
    const std::optional<int> victim = IndexAt(hit.victim, hit.at_ms);
    if (!firer || !victim || (sight_ == Sight::kOwnHitsOnly && firer != 0 && victim != 0)) continue;
    Message& message = add(hit.at_ms, kHitEvent, HitPayload(hit, *firer, *victim, junk));
    message.hit = hit;
    const int lag_ms = victim == 0 ? 0 : script_->options.health_lag_ms;
    message.victim_health =
        lag_ms == 0 ? hit.health_after : script_->CarAt(hit.victim, hit.at_ms - lag_ms).health;
  }
  for (const Notice& notice : script_->notices) {
    const std::optional<int> racer = IndexAt(notice.car, notice.at_ms);
    if (racer) add(notice.at_ms, static_cast<uint32_t>(notice.kind), NoticePayload(notice, *racer, junk));
  }
  std::erase_if(messages, [this](const Message& message) { return message.at_ms > end_ms_; });
  std::stable_sort(messages.begin(), messages.end(), [](const Message& a, const Message& b) {
    return std::pair(a.at_ms, !a.late) < std::pair(b.at_ms, !b.late);
  });
  return messages;
}

}  // namespace blurlan::sim
